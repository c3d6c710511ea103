import type { LoomEvent } from '@shared/events'

/** The line that `--json` prints for an event, if any. Scripts depend on these shapes. */
export function jsonEventOf(event: LoomEvent): Record<string, unknown> | undefined {
  const { seq: _, session_id: id, ...fields } = event
  switch (event.type) {
    case 'turn_started':
      return { type: 'start', id }
    case 'text':
    case 'thinking':
    case 'activity':
    case 'retry':
    case 'tool_call':
      return fields
    case 'turn_ended':
      return { ...fields, type: 'result', id }
    case 'snapshot':
      return event.status.problem ? { type: 'notice', text: event.status.problem } : undefined
    case 'message': {
      const { body } = event.message
      if (body.role === 'notice' && !body.error)
        return { type: 'notice', text: body.text, compaction: body.compaction }
      if (body.role !== 'tool') return undefined
      const { call_id, name, outcome, text, recorded } = body
      return { type: 'tool_result', id: call_id, name, ok: outcome === 'ok', outcome, text, recorded }
    }
    default:
      return undefined
  }
}
