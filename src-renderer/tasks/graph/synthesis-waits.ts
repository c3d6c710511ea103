import { withDependents } from '@shared/plan'
import type { Subtask } from '@shared/tasks'

type Ordered = Pick<Subtask, 'id' | 'depends_on'> & Partial<Pick<Subtask, 'is_synthesis' | 'status'>>

/** A synthesis also waits for phases that it does not name. So that it is drawn after them, this adds the last of those. */
export function withSynthesisWaits<Node extends Ordered>(phases: Node[]): Node[] {
  const live = phases.filter(({ status }) => status !== 'replaced')
  const later = withDependents(
    live,
    live.filter(({ is_synthesis }) => is_synthesis).map(({ id }) => id),
  )
  const earlier = live.filter(({ id }) => !later.has(id))
  const last = earlier.filter(({ id }) => !earlier.some(({ depends_on }) => depends_on.includes(id)))
  return phases.map((phase) =>
    phase.is_synthesis && !phase.depends_on.some((id) => later.has(id))
      ? { ...phase, depends_on: [...new Set([...phase.depends_on, ...last.map(({ id }) => id)])] }
      : phase,
  )
}
