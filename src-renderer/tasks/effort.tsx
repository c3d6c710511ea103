import { modeAllows } from '@shared/permissions'
import type { Task } from '@shared/tasks'
import type { ReactNode } from 'react'
import { dollars } from '@shared/words'

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumFractionDigits: 1 })
const MEASURES = [
  { kind: 'steps', label: 'Steps', words: (count: number) => count.toLocaleString('en-US') },
  { kind: 'tokens', label: 'Tokens', words: (count: number) => COMPACT.format(count) },
  { kind: 'seconds', label: 'Time', words: timeInWords },
] as const

/** What it has spent of its budget, and what it works with. */
export function EffortLine({ task }: { task: Task }): ReactNode {
  const { spent, budget, cost } = task
  return (
    <dl className="effort">
      {MEASURES.map(({ kind, label, words }) => (
        <div key={kind} className={spent[kind] >= 0.9 * budget[kind] ? 'warn' : undefined}>
          <dt>{label}</dt>
          <dd>
            {words(spent[kind])} of {words(budget[kind])}
          </dd>
        </div>
      ))}
      {cost !== null && (
        <div>
          <dt>Cost</dt>
          <dd>{dollars(cost)}</dd>
        </div>
      )}
      <div>
        <dt>Model</dt>
        <dd className="truncate">{task.model}</dd>
      </div>
      <div>
        <dt>May do alone</dt>
        <dd>{freedomOf(task)}</dd>
      </div>
    </dl>
  )
}

function freedomOf({ permission_mode: mode, grants }: Task): string {
  if (mode === 'read-only') return 'reading'
  const free = [
    (grants.edits || modeAllows(mode, 'edits')) && 'edits',
    (grants.commands || modeAllows(mode, 'commands')) && 'commands',
    (grants.web || modeAllows(mode, 'web')) && 'the web',
  ]
  return free.filter(Boolean).join(', ') || 'reading'
}

function timeInWords(seconds: number): string {
  if (seconds < 60) return `${Math.floor(seconds)} s`
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60]
  return [hours > 0 && `${hours} h`, minutes > 0 && `${minutes} min`].filter(Boolean).join(' ')
}
