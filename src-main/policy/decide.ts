import type { PermissionMode } from '@shared/permissions'
import { displayPath, isInside } from '../workspace/paths'
import type { Clearance, Request } from './request'
import { allowingRule, catchingRule, type Rules } from './rules'

export interface Policy extends Rules {
  mode: PermissionMode
  /** `missing`: the config requires one, and there is none. */
  sandbox: 'on' | 'required' | 'off' | 'missing'
  workspace: string
  home: string
  /** The session's own long outputs, which it may read although they are in Loom's home. */
  outputFolder: string
}

export type Decision =
  | { verdict: 'allow'; by: string }
  | { verdict: 'deny'; reason: string; by: string }
  /** `guarded`: no mode or broad rule stands in for the user's look. `always`: the rules that would. */
  | { verdict: 'ask'; reason: string; guarded: boolean; always: string[] }

/** May this call run? The strictest answer comes first. */
export function decide(policy: Policy, request: Request): Decision {
  const { effects } = request
  const harmless = effects.every((effect) => effect === 'reads')
  const subject = { ...request, workspace: policy.workspace }

  const denying = catchingRule(policy.deny, subject)
  if (denying)
    return { verdict: 'deny', reason: `The user's rule ${denying} forbids this call.`, by: `rule ${denying}` }
  if (policy.mode === 'read-only' && !harmless) {
    return {
      verdict: 'deny',
      reason: 'Loom is in read-only mode, which allows no changes and no commands.',
      by: 'mode read-only',
    }
  }
  if (policy.sandbox === 'missing' && effects.includes('runs')) {
    return {
      verdict: 'deny',
      reason: 'permissions.sandbox is "required", and Loom has no sandbox for commands.',
      by: 'the sandbox setting',
    }
  }

  for (const path of request.paths) {
    const reason = guardOf(policy, path, harmless)
    if (reason) return { verdict: 'ask', reason, guarded: true, always: [] }
  }
  const asking = catchingRule(policy.ask, subject)
  if (asking)
    return { verdict: 'ask', reason: `The rule ${asking} asks each time.`, guarded: true, always: [] }

  if (harmless) return { verdict: 'allow', by: 'reading is free' }
  const allowing = allowingRule(policy.allow, subject)
  if (allowing) return { verdict: 'allow', by: `rule ${allowing}` }
  const onlyEdits = effects.every((effect) => effect === 'reads' || effect === 'writes')
  if (policy.mode === 'auto' || (policy.mode === 'auto-edit' && onlyEdits)) {
    return { verdict: 'allow', by: `mode ${policy.mode}` }
  }
  const [path] = request.paths
  const always =
    request.command === undefined
      ? path === undefined
        ? []
        : [`edit_file(${displayPath(policy.workspace, path)})`]
      : [`${request.tool}(${request.command})`]
  const what = onlyEdits ? 'Changes to files' : 'Commands'
  return { verdict: 'ask', reason: `${what} need approval in ${policy.mode} mode.`, guarded: false, always }
}

/** For a call that `decide` or the user has allowed. */
export function clearanceOf({ sandbox }: Policy, { unsandboxed }: Request): Clearance {
  return { sandboxed: sandbox === 'required' || (sandbox === 'on' && !unsandboxed), unlocked: [] }
}

/** Whether a search or listing of `root` must leave out a path that it could not have named unasked. */
export function isOffLimits(policy: Policy, tool: string, path: string, root: string): boolean {
  if (isInside(policy.home, path) && !isInside(policy.home, root)) return true
  const catches = (rules: readonly string[], caught: string): boolean =>
    rules.length > 0 &&
    catchingRule(rules, { tool, effects: ['reads'], paths: [caught], workspace: policy.workspace }) !==
      undefined
  return catches(policy.deny, path) || (catches(policy.ask, path) && !catches(policy.ask, root))
}

function guardOf(
  { workspace, home, outputFolder }: Policy,
  path: string,
  harmless: boolean,
): string | undefined {
  if (harmless && isInside(outputFolder, path)) return undefined
  if (!isInside(workspace, path)) return `${path} is outside the workspace.`
  if (isInside(workspace, home) && isInside(home, path))
    return `${path} belongs to Loom's own settings and history.`
  const display = displayPath(workspace, path)
  // Hooks and config in there would run commands.
  if (!harmless && /(^|\/)\.git(\/|$)/i.test(display)) return `${display} is part of git's own data.`
  return undefined
}
