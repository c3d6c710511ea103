import { z } from 'zod'
import { CallPreview, extendPreview, NO_PREVIEW } from './call-preview'
import { ErrorInfo } from './errors'
import { Retry, type SessionEvent } from './events'
import { Prompt } from './prompts'

const LIVE_OUTPUT_CHARS = 16_000

export const DraftPart = z.object({
  /** For a `call`, the text is the tool's name. */
  type: z.enum(['text', 'thinking', 'call']),
  text: z.string(),
  preview: CallPreview.optional(),
})
export type DraftPart = z.infer<typeof DraftPart>

export const LiveCall = z.object({
  id: z.string(),
  title: z.string(),
  state: z.enum(['queued', 'running']),
  amended: z.boolean().optional(),
  output: z.string(),
  partial: z.string(),
})
export type LiveCall = z.infer<typeof LiveCall>

export const Failure = z.object({
  error: ErrorInfo,
  /** A stored notice tells of it too. That takes a database that still accepts writes. */
  stored: z.boolean(),
})
export type Failure = z.infer<typeof Failure>

/** The part of a turn that is not stored. A failed turn leaves its failure and draft until the next starts. */
export const Live = z.object({
  running: z.boolean(),
  draft: z.array(DraftPart),
  retry: Retry.nullable(),
  activity: z.string().nullable(),
  calls: z.array(LiveCall),
  prompts: z.array(Prompt),
  failure: Failure.nullable(),
})
export type Live = z.infer<typeof Live>

export const IDLE: Live = {
  running: false,
  draft: [],
  retry: null,
  activity: null,
  calls: [],
  prompts: [],
  failure: null,
}

/** The engine and its clients fold events with this one function, so a reloaded window sees the same. */
export function applyEvent(live: Live, event: SessionEvent): Live {
  switch (event.type) {
    case 'turn_started':
      return { ...IDLE, running: true }
    case 'turn_ended': {
      if (!event.error) return IDLE
      const draft = live.draft.filter(({ type }) => type !== 'call')
      return { ...IDLE, draft, failure: { error: event.error, stored: live.failure !== null } }
    }
    case 'text':
    case 'thinking':
      return { ...live, retry: null, activity: null, draft: extend(live.draft, event.type, event.delta) }
    case 'call_drafting':
      return {
        ...live,
        retry: null,
        activity: null,
        draft: [...live.draft, { type: 'call', text: event.name }],
      }
    case 'call_delta': {
      const call = live.draft.filter(({ type }) => type === 'call')[event.index]
      const preview = extendPreview(call?.preview ?? NO_PREVIEW, event)
      const draft = live.draft.map((part) => (part === call ? { ...part, text: event.name, preview } : part))
      return { ...live, draft }
    }
    case 'activity':
      return { ...live, retry: null, activity: event.text }
    case 'retry':
      return {
        ...live,
        draft: [],
        retry: { attempt: event.attempt, delay_ms: event.delay_ms, reason: event.reason },
      }
    case 'message': {
      const { body } = event.message
      if (body.role === 'assistant' || (body.role === 'notice' && body.compaction))
        return { ...live, draft: [], retry: null, activity: null }
      if (body.role === 'tool') return { ...live, calls: live.calls.filter(({ id }) => id !== body.call_id) }
      if (body.role === 'notice' && body.error && live.running)
        return { ...live, failure: { error: body.error, stored: true } }
      return live
    }
    case 'tool_call': {
      const call: LiveCall = { id: event.id, title: event.title, state: 'queued', output: '', partial: '' }
      return { ...live, calls: [...live.calls, call] }
    }
    case 'tool_started':
      return updateCall(live, event.id, () => ({
        state: 'running',
        title: event.title,
        amended: event.amended,
      }))
    case 'tool_output':
      return updateCall(live, event.id, (call) => ({
        output: (call.output + event.delta).slice(-LIVE_OUTPUT_CHARS),
        partial: event.partial,
      }))
    case 'prompt':
      return { ...live, prompts: [...live.prompts, event.prompt] }
    case 'prompt_closed':
      return { ...live, prompts: live.prompts.filter(({ id }) => id !== event.id) }
    case 'rewound':
    case 'session_deleted':
      return IDLE
    case 'inbox':
    case 'todos':
    case 'changes':
    case 'jobs':
    case 'session':
    case 'snapshot':
    case 'task':
    case 'learned':
      return live
  }
}

function extend(draft: DraftPart[], type: 'text' | 'thinking', delta: string): DraftPart[] {
  const last = draft.at(-1)
  if (last?.type !== type) return [...draft, { type, text: delta }]
  return [...draft.slice(0, -1), { type, text: last.text + delta }]
}

function updateCall(live: Live, id: string, patch: (call: LiveCall) => Partial<LiveCall>): Live {
  return { ...live, calls: live.calls.map((call) => (call.id === id ? { ...call, ...patch(call) } : call)) }
}
