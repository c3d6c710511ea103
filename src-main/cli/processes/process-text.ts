import { type ActiveProcess, isBroken, type ProcessSummary } from '@shared/processes'
import { flatten } from '../../workspace/lines'
import { cell, oneLine, paint, tableLines } from '../terminal-text'

const CHOSEN = {
  session: 'for this session',
  workspace: 'active in this folder',
  default: 'process.default in the config',
}

export function activeHeading({ name, chosen_by }: ActiveProcess): string {
  return `Process ${name}${chosen_by ? ` (${CHOSEN[chosen_by]})` : ''}`
}

/** For one that has a name. */
export function activeLines(active: ActiveProcess): string[] {
  const { description, tools, warnings, problem } = active
  if (problem !== null) return [`${activeHeading(active)} cannot be used.`, ...problem.split('\n')]
  return [
    activeHeading(active) + (description && `: ${flatten(description)}`),
    ...namesLine('Its own tools', tools.bundled),
    ...namesLine('Tools that it turns off', tools.excluded),
    ...warnings.map((warning) => `! ${warning}`),
  ]
}

export function badgeOf({ name, problem }: ActiveProcess): string {
  if (name === null) return ''
  const badge = problem === null ? `[${name}]` : `[${name}: cannot be used]`
  return `${paint(process.stdout, problem === null ? 'cyan' : 'red', oneLine(badge))} `
}

export function namesLine(label: string, names: readonly string[]): string[] {
  return names.length > 0 ? [`${label}: ${names.join(', ')}`] : []
}

export function isActive({ name, source }: ProcessSummary, active: ActiveProcess): boolean {
  return name === active.name && (active.source === null || active.source.file === source.file)
}

export function placeOf({ installed, source }: ProcessSummary): string {
  return installed ? 'installed' : source.kind
}

export function processTable(processes: ProcessSummary[], active: ActiveProcess): string[] {
  const rows = processes.map((each) => [
    `${isActive(each, active) ? '*' : ' '} ${each.name}`,
    cell(each.version) || '-',
    placeOf(each),
    isBroken(each) ? '-' : String(each.phases),
    isBroken(each) ? `✗ Has errors. See "loom process check ${each.name}".` : cell(each.description),
  ])
  return tableLines([['  NAME', 'VERSION', 'FROM', 'PHASES', 'DESCRIPTION'], ...rows])
}
