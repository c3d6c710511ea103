import type { Policy } from './policy'
import type { Request } from './request'

type Command = Pick<Request, 'unsandboxed' | 'parts'>

/** For a command that has been allowed. */
export function staysInSandbox({ sandbox }: Policy, command: Command): boolean {
  return sandbox === 'required' || (sandbox === 'on' && !command.unsandboxed && !onlyPushes(command))
}

/** Why leaving the sandbox needs an approval of its own. A plain push needs none. */
export function reasonToLeave({ sandbox }: Policy, command: Command): string | undefined {
  if (sandbox !== 'on') return undefined
  if (command.unsandboxed)
    return 'This command would run outside the sandbox, where it can do all that you can.'
  if (!onlyPushes(command) || !command.parts?.some(({ git }) => git?.mayRunCode)) return undefined
  return 'A push runs outside the sandbox, for your keys. Here git may also run hooks there, with code that the model can change. A rule such as unsandboxed(git push *) allows that.'
}

/** A push needs the user's keys. */
function onlyPushes({ parts = [] }: Command): boolean {
  return (
    parts.some(({ git }) => git?.pushes) &&
    parts.every(({ git, need }) => git !== undefined || need === 'nothing')
  )
}
