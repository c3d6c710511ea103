import { someOf } from '@shared/words'
import { cutLine } from '../workspace/lines'
import { displayPath } from '../workspace/paths'
import { exactRule, rulesForParts } from './always'
import { allowsPart, isExact, isWhole, parseCommandRule } from './command-rules'
import { shown } from './commands/computed'
import type { Part, Touch } from './commands/part'
import { describeGuard, type Guard, standingGuards } from './guards'
import { reasonToLeave } from './leaving'
import { type Decision, type Policy, standingLeave } from './policy'
import type { Request } from './request'
import type { ParsedRule } from './rule-syntax'

export type CommandRequest = Request & { command: string; parts: readonly Part[] }

const MAX_NAMED = 3

function named({ text }: Part): string {
  return `\`${cutLine(text.replace(/\s+/g, ' '), 100)}\``
}

function some(names: string[]): string {
  return someOf([...new Set(names)], MAX_NAMED)
}

function rulesOf({ allow }: Policy, tool: string): ParsedRule[] {
  return allow.map(parseCommandRule).filter((rule) => rule.tool === tool)
}

export function refusalOf({ parts = [] }: Request): string | undefined {
  for (const part of parts) {
    const concern = part.concerns.find(({ level }) => level === 'refused')
    if (concern) return `${named(part)} ${concern.reason} Loom refuses this in every mode.`
  }
  return undefined
}

/** Why the user must see this command whatever the mode. Approval opens all that it names, so each reason is given. */
export function guardOfCommand(policy: Policy, request: CommandRequest): string | undefined {
  const reasons = request.parts.flatMap((part) => {
    const guards = part.touches.flatMap((touch) =>
      standingGuards(policy, request.tool, touch, part).map((guard) => ({ guard, touch })),
    )
    const concerns = part.concerns.filter(
      ({ level }) => level === 'guarded' || (level === 'push' && !pushRule(policy, request, part)),
    )
    return [
      ...describeFiles(policy, part, guards),
      ...concerns.map(({ reason }) => `${named(part)} ${reason}`),
    ]
  })
  const all = [...new Set(reasons)]
  if (all.length === 0) return undefined
  return (
    all.slice(0, MAX_NAMED).join(' ') +
    (all.length > MAX_NAMED ? ` There are ${all.length - MAX_NAMED} more such parts.` : '')
  )
}

function describeFiles(policy: Policy, part: Part, found: { guard: Guard; touch: Touch }[]): string[] {
  const [first] = found
  if (!first) return []
  const names = some(found.map(({ guard }) => displayPath(policy.workspace, guard.name)))
  const wayOut =
    first.touch.indirect && first.touch.use === 'reads'
      ? ' Name narrower paths, or search with ripgrep_search, which leaves such files out.'
      : ''
  return [
    shown(`${named(part)} reaches ${names}. ${describeGuard(policy, first.guard, first.touch)}${wayOut}`),
  ]
}

function pushRule(policy: Policy, { tool, command }: CommandRequest, part: Part): ParsedRule | undefined {
  const namesPush = (text = ''): boolean => /\bpush\b/.test(text)
  return rulesOf(policy, tool).find(
    (rule) =>
      namesPush(rule.pattern) && namesPush(part.text) && (isWhole(rule, command) || allowsPart(rule, part)),
  )
}

/** For a command that no guard stops. Each part must pass. */
export function decideParts(policy: Policy, request: CommandRequest): Decision {
  const { tool, command, parts } = request
  const { mode } = policy
  const rules = rulesOf(policy, tool)
  const whole = rules.find((rule) => isWhole(rule, command))
  const grounds = new Set<string>()
  const open: Part[] = []
  for (const part of parts) {
    const isDoubtful = part.concerns.some(({ level }) => level === 'explicit')
    if (part.need === 'nothing' && !isDoubtful) continue
    const rule = whole ?? rules.find((each) => (isDoubtful ? isExact(each, part) : allowsPart(each, part)))
    const leave =
      (part.need === 'edit' && standingLeave(policy, 'edits')) || standingLeave(policy, 'commands')
    if (rule) grounds.add(`rule ${rule.rule}`)
    else if (!isDoubtful && leave) grounds.add(leave)
    else open.push(part)
  }
  if (open.length === 0) return { verdict: 'allow', by: [...grounds].join(', ') || 'reading is free' }

  const [doubt] = open.flatMap((part) =>
    part.concerns.filter(({ level }) => level === 'explicit').map(({ reason }) => `${named(part)} ${reason}`),
  )
  const reason =
    doubt ?? `Commands need approval in ${mode} mode, and no rule allows ${some(open.map(named))}.`
  return { verdict: 'ask', reason, guarded: false, always: rulesForParts(tool, command, open) }
}

/** The question for a command that needs approval to leave the sandbox, or else the rule that lets it. */
export function decideLeaving(policy: Policy, request: CommandRequest): Decision | undefined {
  const reason = reasonToLeave(policy, request)
  if (reason === undefined) return undefined
  const { command, parts } = request
  const rules = rulesOf(policy, 'unsandboxed')
  const acting = parts.filter(({ need }) => need !== 'nothing')
  const covering = (acting.length > 0 ? acting : parts).map((part) =>
    rules.find((rule) => allowsPart(rule, part)),
  )
  const rule =
    rules.find((each) => each.pattern === undefined || isWhole(each, command)) ??
    (covering.every(Boolean) ? covering[0] : undefined)
  if (rule) return { verdict: 'allow', by: `rule ${rule.rule}` }
  return { verdict: 'ask', reason, guarded: true, always: [exactRule('unsandboxed', command)] }
}
