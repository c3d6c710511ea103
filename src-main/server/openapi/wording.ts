import { MAX_HEADER_KB } from '../refusals'
import { MAX_BODY_MB } from '../request-input'
import { SUMMARIES } from './summaries'

export const ERRORS = [
  {
    status: '400',
    name: 'BadRequest',
    description: 'The input or the config is wrong. The message says where.',
  },
  { status: '401', name: 'Unauthorized', description: 'The token is missing or wrong.' },
  { status: '403', name: 'Forbidden', description: 'The Host or the Origin is not this server.' },
  { status: '404', name: 'NotFound', description: 'Something that the request names does not exist.' },
  { status: '409', name: 'Conflict', description: 'It cannot be done in the present state.' },
  { status: '413', name: 'TooLarge', description: `The body has more than ${MAX_BODY_MB} MB.` },
  {
    status: '431',
    name: 'HeadersTooLarge',
    description: `The address and the headers have more than ${MAX_HEADER_KB} KB.`,
  },
  {
    status: 'default',
    name: 'Failed',
    description: 'Loom (500), or a server that it asked (502), has failed.',
  },
]

export const STREAM =
  "Server-sent events. The schema is that of each event's `data`, whose `seq` is the event's `id`. " +
  'With `until`, a list of event types, the stream ends after the first such event.'

export const RESUMING = 'The `id` of the last event that arrived. The stream goes on after it.'

export const WEBHOOK = 'Sent to the `callback_url` of a task when it ends or needs a person'

export const WEBHOOK_HEADERS = {
  'webhook-id': 'The same for each attempt at one webhook.',
  'webhook-timestamp': 'The time of this attempt, in seconds since 1970.',
  'webhook-signature': 'As in Standard Webhooks, with the secret of `GET /webhook-secret`.',
}

/** An operation that has no summary of its own is known by its name: "Mcp settings: import". */
export function summaryOf(name: string): string {
  const own: Record<string, string | undefined> = SUMMARIES
  const words = name.replace('.', ': ').replaceAll('_', ' ')
  return own[name] ?? words.charAt(0).toUpperCase() + words.slice(1)
}
