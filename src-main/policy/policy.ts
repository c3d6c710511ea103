import { type Grants, modeAllows, type PermissionMode } from '@shared/permissions'

export interface Rules {
  allow: readonly string[]
  ask: readonly string[]
  deny: readonly string[]
}

export interface Policy extends Rules {
  mode: PermissionMode
  /** What the user has let a task do alone. */
  grants?: Grants
  /** `missing`: the config requires one, and there is none. */
  sandbox: 'on' | 'required' | 'off' | 'missing'
  workspace: string
  home: string
  /** The session's own long outputs, which it may read although they are in Loom's home. */
  outputFolder: string
  /** The real folder of the active process's package. It may be read wherever it is. */
  packageFolder?: string
  /** The real paths of the user's own skills. They may be read wherever they are. */
  skillFolders?: readonly string[]
  /** Absolute paths. A hook runs outside the sandbox and may guard the calls, so they are not the model's to change. */
  hookScripts?: readonly string[]
}

/** What lets this kind of work run unasked, if anything does. */
export function standingLeave(
  { mode, grants }: Pick<Policy, 'mode' | 'grants'>,
  kind: keyof Grants,
): string | undefined {
  if (modeAllows(mode, kind)) return `mode ${mode}`
  return grants?.[kind] ? `the task's leave for ${kind}` : undefined
}

export type Decision =
  | { verdict: 'allow'; by: string }
  | { verdict: 'deny'; reason: string; by: string }
  /** `guarded`: no mode or broad rule stands in for the user's look. `always`: the rules that would. */
  | { verdict: 'ask'; reason: string; guarded: boolean; always: string[] }
