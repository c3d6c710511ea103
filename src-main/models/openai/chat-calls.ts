import { z } from 'zod'
import { ArgumentReader } from '@shared/argument-reader'
import type { ReplyPart, ToolCall } from '@shared/messages'
import type { Draft } from '../draft'
import { JsonText, parseObject } from '../json'

export const CallDelta = z.looseObject({
  index: z.number().nullish(),
  id: z.string().nullish(),
  type: z.unknown().optional(),
  function: z
    .object({
      name: z.string().nullish(),
      arguments: JsonText.nullish(),
    })
    .nullish(),
})
type CallDelta = z.infer<typeof CallDelta>

interface Open {
  index: CallDelta['index']
  call: ToolCall
  /** It began with the name of the call before, so with no arguments it is only that call's echo. */
  mayEcho: boolean
}

interface Piece {
  index: CallDelta['index']
  id: string
  name: string
  json: string
}

function isWhole(json: string): boolean {
  return json.trimEnd().endsWith('}') && parseObject(json) !== undefined
}

/** Puts calls together from their deltas, for servers that leave out, repeat or renew `index`, `id` and `name`. */
export class CallAssembler {
  readonly #draft: Draft
  readonly #offered: readonly string[]
  readonly #open: Open[] = []
  /** They tell when arguments may be whole, so that a long call is not parsed anew for each chunk. */
  readonly #readers = new Map<ToolCall, ArgumentReader>()
  #renewsIds = false

  constructor(draft: Draft, offered: readonly string[]) {
    this.#draft = draft
    this.#offered = offered
  }

  add({ index, id, type: _type, function: written, ...extras }: CallDelta): void {
    const piece = { index, id: id ?? '', name: written?.name ?? '', json: written?.arguments ?? '' }
    const call = this.#callFor(piece)
    call.id ||= piece.id
    if (call.name !== piece.name) call.name += piece.name
    this.#draft.extendCall(call, piece.json)
    this.#readers.get(call)?.push(piece.json)
    for (const [key, value] of Object.entries(extras)) if (value != null) (call.opaque ??= {})[key] = value
  }

  finish(): void {
    const echoes = new Set<ReplyPart>(
      this.#open.flatMap(({ call, mayEcho }) => (mayEcho && call.arguments === '' ? [call] : [])),
    )
    this.#draft.parts = this.#draft.parts.filter((part) => !echoes.has(part))
  }

  #callFor(piece: Piece): ToolCall {
    const { index, id, name, json } = piece
    const atIndex = this.#open.filter((open) => index == null || open.index === index)
    const known = (atIndex.findLast(({ call }) => id !== '' && call.id === id) ?? atIndex.at(-1))?.call
    if (!known) {
      const last = this.#open.at(-1)?.call
      return last && !id && !name ? last : this.#begin(piece, false)
    }
    if (!name || !known.name) return known
    if (name !== known.name) return this.#continuesName(known, name) ? known : this.#begin(piece, false)
    const hasNewId = id !== '' && known.id !== '' && id !== known.id
    if (this.#readers.get(known)?.isClosed) {
      if (isWhole(known.arguments)) return this.#begin(piece, !hasNewId || this.#renewsIds)
      // Nothing that follows can mend them.
      this.#readers.delete(known)
    }
    if (!hasNewId) return known
    // A new id starts a new call, unless it comes in the middle of this index's arguments.
    const isMidway = known.arguments !== '' || (json !== '' && !isWhole(json))
    if (index == null || !isMidway) return this.#begin(piece, false)
    this.#renewsIds = true
    return known
  }

  #continuesName(call: ToolCall, more: string): boolean {
    const areTwoTools = this.#offered.includes(call.name) && this.#offered.includes(more)
    return (
      call.arguments === '' && !areTwoTools && this.#offered.some((name) => name.startsWith(call.name + more))
    )
  }

  #begin({ index, id, name }: Piece, mayEcho: boolean): ToolCall {
    const call = this.#draft.beginCall(id, name)
    this.#open.push({ index, call, mayEcho })
    this.#readers.set(call, new ArgumentReader())
    return call
  }
}
