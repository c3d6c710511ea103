import type { LoomEvent } from '@shared/events'
import type { Session, SessionKind } from '@shared/sessions'
import type { Service } from '../../service/service'
import { cutLine } from '../../workspace/lines'

const NAME_CHARS = 32

/** A session below the one that the terminal follows. */
export interface Child {
  session: string
  role: SessionKind
  /** The subtask that it works for, also through a parent. */
  subtask: string | null
  /** Short, since it begins each of its lines. */
  label: string
}

/** An event of the followed session, or with `child` of one below it. A child's only `session` event is its first. */
export interface Sighting {
  event: LoomEvent
  child?: Child
}

export function followFamily(
  service: Service,
  isTop: (event: LoomEvent) => boolean,
  listener: (sighting: Sighting) => void,
): void {
  const tops = new Set<string>()
  const children = new Map<string, Child>()
  /** The output of a call that delegates repeats the log of its task. */
  const delegations = new Set<string>()
  let agents = 0

  function adopt({ id, kind, parent }: Session): Child | undefined {
    if (!parent || children.has(id)) return undefined
    const above = children.get(parent.id)
    if (!above && !tops.has(parent.id)) return undefined
    const name = kind === 'agent' ? `agent ${++agents}` : nameOf(kind, parent.subtask)
    const label = above ? `${above.label} › ${name}` : name
    const child = { session: id, role: kind, subtask: parent.subtask ?? above?.subtask ?? null, label }
    children.set(id, child)
    if (kind === 'task') delegations.add(`${parent.id} ${parent.call_id}`)
    return child
  }

  service.subscribe((event) => {
    if (event.type === 'tool_output' && delegations.has(`${event.session_id} ${event.id}`)) return
    if (isTop(event)) {
      tops.add(event.session_id)
      return listener({ event })
    }
    const child = event.type === 'session' ? adopt(event.session) : children.get(event.session_id)
    if (child) listener({ event, child })
  })
}

function nameOf(kind: SessionKind, subtask: string | null): string {
  if (subtask === null) return kind
  const name = cutLine(subtask, NAME_CHARS)
  return kind === 'subtask' ? name : `${name} › ${kind}`
}
