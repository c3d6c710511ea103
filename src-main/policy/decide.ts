import { join } from 'node:path'
import { displayPath, isInside } from '../workspace/paths'
import { rulesForCall } from './always'
import type { Part, Touch } from './commands/part'
import { type CommandRequest, decideLeaving, decideParts, guardOfCommand, refusalOf } from './decide-command'
import { decideMcp } from './decide-mcp'
import { describeGuard, guardsOf, isInPackage, isLent, standingGuards } from './guards'
import { staysInSandbox } from './leaving'
import { type Decision, type Policy, standingLeave } from './policy'
import type { Clearance, Request } from './request'
import { allowingRule, catchingRule, caughtFile } from './rules'
import { isSensitive } from './sensitive'

export type { Decision, Policy } from './policy'

/** They show names, not content. */
const LISTINGS = ['list_directory', 'glob_find']

const KINDS = { writes: 'edits', runs: 'commands', network: 'web' } as const
const DOINGS = { writes: 'change files', runs: 'run programs', network: 'reach the network' }

/** May this call run? The strictest answer comes first. */
export function decide(policy: Policy, given: Request): Decision {
  const request = policy.sandbox === 'off' ? { ...given, unsandboxed: false } : given
  const denial = denialOf(policy, request)
  if (denial) return denial

  const command = asCommand(request)
  const guard = command ? guardOfCommand(policy, command) : guardOfPaths(policy, request)
  const asking = catchingRule(policy.ask, { ...request, workspace: policy.workspace })
  const leaving = command && decideLeaving(policy, command)
  const reason = guard ?? (asking && `The rule ${asking} asks each time.`)
  if (reason) {
    return {
      verdict: 'ask',
      reason: leaving?.verdict === 'ask' ? `${reason} ${leaving.reason}` : reason,
      guarded: true,
      always: [],
    }
  }

  const decision = command ? decideParts(policy, command) : decideCall(policy, request)
  if (leaving?.verdict === 'ask')
    return { ...leaving, always: [...leaving.always, ...(decision.verdict === 'ask' ? decision.always : [])] }
  return leaving && decision.verdict === 'allow'
    ? { verdict: 'allow', by: `${decision.by}, ${leaving.by}` }
    : decision
}

function denialOf(policy: Policy, request: Request): Decision | undefined {
  const { mode, sandbox, workspace } = policy
  const deny = (reason: string, by: string): Decision => ({ verdict: 'deny', reason, by })
  const subject = { ...request, workspace }
  const rule = catchingRule(policy.deny, subject)
  if (rule) {
    const file = caughtFile(rule, subject)
    return deny(
      `The user's rule ${rule} forbids this call${file ? `, which reaches ${displayPath(workspace, file)}` : ''}.`,
      `rule ${rule}`,
    )
  }
  const refusal = refusalOf(request)
  if (refusal) return deny(refusal, 'a built-in refusal')
  if (mode === 'read-only' && request.effects.some((effect) => effect === 'writes' || effect === 'runs')) {
    return deny(
      'Loom is in read-only mode, which allows no changes, and only commands that plainly read.',
      'mode read-only',
    )
  }
  const lent = writtenPaths(request).find((path) => isInPackage(policy, path) && !isInside(workspace, path))
  if (lent) {
    return deny(
      `${lent} is part of the active process's package, which can only be read. Work on a copy in the workspace.`,
      'a built-in refusal',
    )
  }
  if (request.foreign && !request.mcp?.isRemote && (sandbox === 'required' || sandbox === 'missing')) {
    return deny(
      `permissions.sandbox is "required", and ${request.tool}, a tool of ${request.foreign}, would run outside the sandbox. The user can set it to "auto" to use such tools.`,
      'the sandbox setting',
    )
  }
  if (sandbox === 'missing' && (request.command !== undefined || request.effects.includes('runs'))) {
    return deny(
      'permissions.sandbox is "required", and Loom has no sandbox for commands.',
      'the sandbox setting',
    )
  }
  if (sandbox === 'required' && request.unsandboxed) {
    return deny(
      'permissions.sandbox is "required", so no command may leave the sandbox. Run it without unsandboxed.',
      'the sandbox setting',
    )
  }
  return undefined
}

function writtenPaths({ effects, paths, parts = [] }: Request): string[] {
  const touches = parts.flatMap((part) => part.touches).filter(({ use }) => use === 'writes')
  return [...(effects.includes('writes') ? paths : []), ...touches.map(({ path }) => path)]
}

/** A command that was not inspected is one part, of which nothing is known. */
function asCommand(request: Request): CommandRequest | undefined {
  const { command, parts } = request
  if (command === undefined) return undefined
  const unknown: Part = {
    text: command,
    outer: [],
    spellings: [],
    need: 'run',
    plain: false,
    touches: [],
    concerns: [],
  }
  return { ...request, command, parts: parts ?? [unknown] }
}

function guardOfPaths(
  policy: Policy,
  { tool, effects, paths, spellings = [], holds = [] }: Request,
): string | undefined {
  const { workspace } = policy
  const use = effects.every((effect) => effect === 'reads') ? 'reads' : 'writes'
  for (const [index, path] of [...paths, ...holds].entries()) {
    const touch: Touch = { path, spelled: spellings[index] ?? path, use }
    const isFree = use === 'reads' && isLent(policy, path)
    const guard = standingGuards(policy, tool, touch).find(
      ({ sensitive }) => !sensitive || !LISTINGS.includes(tool),
    )
    if (!isFree && !isInside(workspace, path))
      return `${path} is outside the workspace${guard?.sensitive ? ', and may hold secrets' : ''}.`
    if (guard) return describeGuard(policy, guard, touch)
  }
  return undefined
}

function decideCall(policy: Policy, request: Request): Decision {
  if (request.mcp) return decideMcp(policy, request, request.mcp)
  const { mode, workspace } = policy
  const { effects, destination } = request
  if (request.foreign && effects.every((effect) => effect === 'reads'))
    return { verdict: 'allow', by: `${request.foreign} declares that it changes nothing` }
  if (effects.length === 0) return { verdict: 'allow', by: 'it changes nothing by itself' }
  if (effects.every((effect) => effect === 'reads')) return { verdict: 'allow', by: 'reading is free' }
  const rule = allowingRule(policy.allow, { ...request, workspace })
  if (rule) return { verdict: 'allow', by: `rule ${rule}` }

  const always = rulesForCall(request, workspace)
  if (destination?.privateAddress) {
    const { host, privateAddress } = destination
    const where = host.includes(privateAddress) ? `${host} is` : `${host} leads to ${privateAddress},`
    const reason = `${where} an address of this computer or a private network. It needs approval in every mode, or the allow rule ${always.join()}.`
    return { verdict: 'ask', reason, guarded: true, always }
  }
  const leaves = effects.flatMap((effect) =>
    effect === 'reads' ? [] : [standingLeave(policy, KINDS[effect])],
  )
  if (leaves.every(Boolean)) return { verdict: 'allow', by: [...new Set(leaves)].join(', ') }
  return { verdict: 'ask', reason: `${whatNeeds(request)} approval in ${mode} mode.`, guarded: false, always }
}

function whatNeeds({ tool, effects, foreign, destination }: Request): string {
  if (foreign) {
    const doings = effects.flatMap((effect) => (effect === 'reads' ? [] : [DOINGS[effect]]))
    return `${tool}, a tool of ${foreign}, may ${new Intl.ListFormat('en-GB').format(doings)}. That needs`
  }
  if (effects.every((effect) => effect === 'reads' || effect === 'writes')) return 'Changes to files need'
  return effects.includes('runs') ? 'Commands need' : `Reaching ${destination?.host ?? 'the web'} needs`
}

/** Whether the rules and guards let a model read this file unasked. Takes a real, absolute path. */
export function mayRead(policy: Policy, path: string): boolean {
  return decide(policy, { tool: 'read_file', effects: ['reads'], paths: [path] }).verdict === 'allow'
}

/** For a call that `decide` or the user has allowed. */
export function clearanceOf(policy: Policy, request: Request): Clearance {
  const guarded = (request.parts ?? []).flatMap(({ touches, unlocks = [] }) => [
    ...unlocks,
    ...touches.filter((touch) => guardsOf(policy, touch).length > 0).map(({ path }) => path),
  ])
  const stopsPush = request.effects.includes('runs') && !request.parts?.some(({ git }) => git?.pushes)
  return {
    sandboxed: staysInSandbox(policy, request),
    unlocked: [...new Set(guarded)],
    skillFolders: policy.skillFolders,
    stopsPush,
  }
}

/** Whether a search or listing of `root` must leave out a path that it could not have named unasked. */
export function isOffLimits(policy: Policy, tool: string, path: string, root: string): boolean {
  if (isInside(policy.home, path) && !isInside(policy.home, root)) return true
  if (!LISTINGS.includes(tool) && isSensitive(path) && !(root === path || isSensitive(join(root, 'any')))) {
    if (
      standingGuards(policy, tool, { path, spelled: path, use: 'reads' }).some(({ sensitive }) => sensitive)
    )
      return true
  }
  const catches = (rules: readonly string[], caught: string): boolean =>
    rules.length > 0 &&
    catchingRule(rules, { tool, effects: ['reads'], paths: [caught], workspace: policy.workspace }) !==
      undefined
  return catches(policy.deny, path) || (catches(policy.ask, path) && !catches(policy.ask, root))
}
