import { z } from 'zod'
import type { ToolCall } from '@shared/messages'
import type { Draft } from '../draft'
import { JsonObject, parseObject } from '../json'

export const CallDelta = z.looseObject({
  index: z.number().nullish(),
  id: z.string().nullish(),
  type: z.unknown().optional(),
  function: z
    .object({
      name: z.string().nullish(),
      arguments: z.union([z.string(), JsonObject.transform((value) => JSON.stringify(value))]).nullish(),
    })
    .nullish(),
})
type CallDelta = z.infer<typeof CallDelta>

interface Open {
  index: CallDelta['index']
  call: ToolCall
  /** It began with the id and name of the call before, so with no arguments it is only that call's echo. */
  mayEcho: boolean
}

function isWhole({ arguments: json }: ToolCall): boolean {
  return json.trimEnd().endsWith('}') && parseObject(json) !== undefined
}

/** Puts calls together from their deltas, for servers that leave out or repeat `index`, `id` and `name`. */
export class CallAssembler {
  readonly #draft: Draft
  readonly #open: Open[] = []

  constructor(draft: Draft) {
    this.#draft = draft
  }

  add({ index, id, type: _type, function: written, ...extras }: CallDelta): void {
    const name = written?.name ?? ''
    const call = this.#callFor(index, id ?? '', name)
    call.id ||= id ?? ''
    call.name ||= name
    call.arguments += written?.arguments ?? ''
    for (const [key, value] of Object.entries(extras))
      if (value != null) call.opaque = { ...call.opaque, [key]: value }
  }

  finish(): void {
    const echoes = this.#open.filter(({ call, mayEcho }) => mayEcho && call.arguments === '')
    this.#draft.parts = this.#draft.parts.filter((part) => !echoes.some(({ call }) => call === part))
  }

  #callFor(index: CallDelta['index'], id: string, name: string): ToolCall {
    const atIndex = this.#open.filter((open) => index == null || open.index === index)
    const known = (atIndex.findLast(({ call }) => id !== '' && call.id === id) ?? atIndex.at(-1))?.call
    if (!known) {
      const last = this.#open.at(-1)?.call
      return last && !id && !name ? last : this.#begin(index, id, name, false)
    }
    if (!name || !known.name) return known
    if (name !== known.name || (id && known.id && id !== known.id)) return this.#begin(index, id, name, false)
    return isWhole(known) ? this.#begin(index, id, name, true) : known
  }

  #begin(index: CallDelta['index'], id: string, name: string, mayEcho: boolean): ToolCall {
    const call = this.#draft.beginCall(id, name)
    this.#open.push({ index, call, mayEcho })
    return call
  }
}
