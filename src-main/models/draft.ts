import { NO_USAGE } from '@shared/messages'
import type { Reply, ReplyPart, ToolCall, Usage } from '@shared/messages'
import { LoomError } from '../errors'
import type { ArgumentFeed, CallPreviews } from './call-previews'
import type { StreamOptions } from './model'

export type WordsPart = Exclude<ReplyPart, ToolCall>

const MAX_BLOCKS = 1000

/** Before one more call or item begins. Each delta is compared with all of them, and no sound reply has so many. */
export function requireFewBlocks(begun: number): void {
  if (begun < MAX_BLOCKS) return
  throw new LoomError(
    'bad_request',
    `The model's reply has over ${MAX_BLOCKS} calls or blocks, so none of it ran. Try again, or choose another model.`,
  )
}

/** A reply while it streams. What is written to it is announced. */
export class Draft {
  parts: ReplyPart[] = []
  usage: Usage = NO_USAGE
  opaque: Record<string, unknown> = {}
  /** Unset until the server has said that the reply is over. */
  stop: Exclude<Reply['stop'], 'interrupted'> | undefined
  readonly #options: StreamOptions
  readonly #previews: CallPreviews
  readonly #feeds = new Map<ToolCall, ArgumentFeed>()

  constructor(options: StreamOptions, previews: CallPreviews) {
    this.#options = options
    this.#previews = previews
  }

  /** Says what happens before the reply starts, such as that the model is loading. */
  activity(text: string): void {
    this.#options.onEvent({ type: 'activity', text })
  }

  /** Starts a part of its own, for formats whose blocks are signed one by one. */
  begin(type: WordsPart['type']): WordsPart {
    const part: WordsPart = { type, text: '' }
    this.parts.push(part)
    return part
  }

  extend(part: WordsPart, delta: string): void {
    this.#options.signal.throwIfAborted()
    if (delta === '') return
    part.text += delta
    this.#options.onEvent({ type: part.type, delta })
  }

  /** Adds to the last part if that is of this type. */
  write(type: WordsPart['type'], delta: string): void {
    if (delta === '') return
    const last = this.parts.at(-1)
    this.extend(last?.type === type ? last : this.begin(type), delta)
  }

  beginCall(id: string, name: string): ToolCall {
    this.#options.signal.throwIfAborted()
    requireFewBlocks(this.#feeds.size)
    const call: ToolCall = { type: 'tool_call', id, name, arguments: '' }
    this.parts.push(call)
    this.#feeds.set(call, this.#previews.begin(name))
    return call
  }

  extendCall(call: ToolCall, json: string): void {
    call.arguments += json
    this.#feeds.get(call)?.(call.name, json)
  }

  /** The server gives the arguments whole, and that has the last word. */
  completeCall(call: ToolCall, json: string | null | undefined): void {
    if (json?.startsWith(call.arguments)) this.extendCall(call, json.slice(call.arguments.length))
    else if (json) call.arguments = json
  }

  /** The parts to store. A reply that was stopped or refused keeps its words and has no calls. */
  finish(stop: Reply['stop'], uniqueId: (wanted: string) => string): ReplyPart[] {
    const lastCall = this.parts.findLast((part) => part.type === 'tool_call')
    return this.parts.flatMap((part): ReplyPart[] => {
      if (part.type !== 'tool_call') return part.text !== '' || part.opaque ? [part] : []
      if (stop === 'interrupted' || stop === 'refused') return []
      const call = { ...part, id: uniqueId(part.id) }
      if (stop === 'length' && part === lastCall) return [{ ...call, cut_off: true }]
      return [{ ...call, arguments: call.arguments.trim() === '' ? '{}' : call.arguments }]
    })
  }
}
