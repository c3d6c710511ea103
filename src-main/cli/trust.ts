import { awaitsTrust, type Trust } from '@shared/permissions'
import { LoomError } from '../errors'
import { existingFolder } from '../service/folders'
import type { Service } from '../service/service'
import type { ListOptions } from './commands/options'
import { confirm, personIsThere } from './confirm'
import { EXIT } from './exit-codes'
import { print, printJson } from './print'
import { oneLine, paint, printable } from './terminal-text'
import { NOBODY, withService } from './with-service'

export interface TrustOptions extends ListOptions {
  yes?: boolean
  revoke?: boolean
}

const QUESTION = 'Trust this folder?'

export function trust(folder: string | undefined, options: TrustOptions): Promise<number> {
  return withService(NOBODY, async (service, interrupted) => {
    const workspace = await existingFolder(folder ?? options.workspace ?? '.')
    const answer = (state: Trust, words: string): number =>
      options.json ? printJson(state) : print(`${oneLine(workspace)} ${words}\n`)
    if (options.revoke) return answer(await service.call('trust.revoke', { workspace }), 'is not trusted.')

    const review = await service.call('trust.get', { workspace })
    if (review.state === 'empty')
      return answer(review, 'has no settings, hooks or servers of its own to trust.')
    if (review.problem !== null) throw new LoomError('bad_config', review.problem)
    if (!options.json) print(describe(review))
    const asks = awaitsTrust(review) && personIsThere() && !options.json && !options.yes
    if (asks && !(await confirm(QUESTION, interrupted))) {
      process.stderr.write('It is not trusted.\n')
      return interrupted.aborted ? EXIT.interrupted : EXIT.failed
    }
    const trusted = await service.call('trust.accept', { workspace, digest: review.digest })
    return answer(trusted, 'is trusted, until one of these files changes.')
  })
}

/** At the start of a conversation with a person. */
export async function offerTrust(
  service: Service,
  workspace: string,
  interrupted: AbortSignal,
): Promise<void> {
  const review = await service.call('trust.get', { workspace })
  if (!awaitsTrust(review) || review.problem !== null) return
  print(describe(review))
  if (await confirm(QUESTION, interrupted))
    await service.call('trust.accept', { workspace, digest: review.digest })
}

/** The summary comes last, where it is still on the screen. */
function describe({ workspace, effects, files }: Trust): string {
  const { stdout } = process
  const lines = [
    ...files.flatMap(({ path, text, changed }) => [
      paint(stdout, 'bold', `${oneLine(path)}${changed ? ' (changed)' : ''}`),
      ...printable(text ?? '(not text, or too long to show)')
        .trimEnd()
        .split('\n')
        .map((line) => `  │ ${line}`),
      '',
    ]),
    paint(stdout, 'bold', `Once trusted, ${oneLine(workspace)}:`),
    ...effects.map(({ text, risky }) =>
      risky ? paint(stdout, 'yellow', `  ! ${oneLine(text)}`) : `  - ${oneLine(text)}`,
    ),
    ...(effects.length === 0 ? ['  - Changes nothing that Loom acts on'] : []),
  ]
  return `${lines.join('\n')}\n`
}
