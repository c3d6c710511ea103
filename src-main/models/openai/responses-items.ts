import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import type { ReplyPart } from '@shared/messages'
import { type Draft, requireFewBlocks, type WordsPart } from '../draft'
import { JsonText, parseObject } from '../json'

const text = z.string().nullish()
const Pieces = z.array(z.looseObject({ text, refusal: text })).nullish()
export const Item = z.object({
  type: z.string(),
  id: text,
  call_id: text,
  name: text,
  arguments: JsonText.nullish(),
  phase: text,
  content: Pieces,
  summary: Pieces,
  encrypted_content: text,
})
type Item = z.infer<typeof Item>

/** How an event names its item. Servers leave out, repeat or renew any of these. */
export interface Address extends Pick<Item, 'id' | 'call_id' | 'name'> {
  index?: number | null
}

interface Slot {
  part: ReplyPart
  address: Address
  done: boolean
}

const PART_TYPES = new Map<string, ReplyPart['type']>([
  ['function_call', 'tool_call'],
  ['message', 'text'],
  ['reasoning', 'thinking'],
])
/** A likeness that takes an equal id. An equal index is not enough. */
const BY_ID = 3

function weigh(a: unknown, b: unknown, same: number, different: number): number {
  if ((a ?? '') === '' || (b ?? '') === '') return 0
  return a === b ? same : different
}

/** Negative for different items, and 0 where nothing can be compared. Ids weigh more than the index. */
function likeness(known: Address, seen: Address): number {
  return (
    weigh(known.name, seen.name, 0, -Infinity) +
    weigh(known.call_id, seen.call_id, 6, -4) +
    weigh(seen.id === known.call_id ? known.call_id : known.id, seen.id, BY_ID, -1) +
    weigh(known.index, seen.index, 2, -1)
  )
}

/** The first of the slots that are most like the address. */
function closest(slots: Slot[], address: Address, least = 0): Slot | undefined {
  const scores = slots.map((slot) => likeness(slot.address, address))
  return slots[scores.indexOf(Math.max(least, ...scores))]
}

/** Whether the part may be this item, going by content alone. */
function resembles(part: ReplyPart, { name, arguments: json }: Item): boolean {
  if (part.type !== 'tool_call') return true
  if (part.name && part.name !== name) return false
  const input = parseObject(part.arguments)
  return !json || json.startsWith(part.arguments) || (!!input && isDeepStrictEqual(input, parseObject(json)))
}

/** Puts a response's items together, from whichever of their events a server sends. */
export class ItemAssembler {
  readonly #draft: Draft
  readonly #slots: Slot[] = []
  readonly #streamed = { text: '', thinking: '' }

  constructor(draft: Draft) {
    this.#draft = draft
  }

  added(item: Item, index: Address['index']): void {
    const type = PART_TYPES.get(item.type)
    if (type) this.#begin(type, { ...item, index })
  }

  addWords(type: WordsPart['type'], address: Address, delta: string): void {
    const { part } = this.#writing(type, address)
    if (part.type !== 'tool_call') this.#draft.extend(part, delta)
    this.#streamed[type] += delta
  }

  addArguments(address: Address, delta: string): void {
    const { part } = this.#writing('tool_call', address)
    if (part.type === 'tool_call') this.#draft.extendCall(part, delta)
  }

  completeArguments(address: Address, json: Item['arguments']): void {
    const { part } = this.#writing('tool_call', address)
    if (part.type === 'tool_call') this.#draft.completeCall(part, json)
  }

  done(item: Item, index: Address['index']): void {
    const type = PART_TYPES.get(item.type)
    if (!type) return
    const address = { ...item, index }
    const slots = this.#ofType(type)
    const open = slots.filter(({ done }) => !done)
    const isRepeated = ({ part, address: known }: Slot): boolean =>
      part.type === 'tool_call' && likeness(known, address) >= BY_ID && resembles(part, item)
    const slot = closest(open, address) ?? closest(slots.filter(isRepeated), address)
    this.#complete(slot ?? this.#begin(type, address), item)
  }

  /** The final list holds what was never streamed. Each streamed part stands for at most one of its items. */
  reconcile(output: Item[]): void {
    const free = new Set(this.#slots)
    const claim = (item: Item, pick: (slots: Slot[]) => Slot | undefined): Slot | undefined => {
      const slot = pick(this.#ofType(PART_TYPES.get(item.type)).filter((other) => free.has(other)))
      if (slot) free.delete(slot)
      return slot
    }
    const byId = output.map((item) => claim(item, (slots) => closest(slots, item, 1)))
    const parts = output.flatMap((item, at) => {
      const type = PART_TYPES.get(item.type)
      if (!type) return []
      const streamed = byId[at] ?? claim(item, (slots) => slots.find(({ part }) => resembles(part, item)))
      const slot = streamed ?? this.#begin(type, item)
      this.#complete(slot, item)
      return [slot.part]
    })
    if (free.size === 0) this.#draft.parts = parts
  }

  #ofType(type: ReplyPart['type'] | undefined): Slot[] {
    return this.#slots.filter(({ part }) => part.type === type)
  }

  /** The slot that a delta is for. */
  #writing(type: ReplyPart['type'], address: Address): Slot {
    const slots = this.#ofType(type).reverse()
    const open = slots.filter(({ done }) => !done)
    return closest(open, address) ?? closest(slots, address, BY_ID) ?? this.#begin(type, address)
  }

  #begin(type: ReplyPart['type'], address: Address): Slot {
    requireFewBlocks(this.#slots.length)
    const { call_id, name } = address
    const part =
      type === 'tool_call' ? this.#draft.beginCall(call_id ?? '', name ?? '') : this.#draft.begin(type)
    const slot = { part, address, done: false }
    this.#slots.push(slot)
    return slot
  }

  /** A finished item has the last word, and holds what must go back with it. */
  #complete(slot: Slot, item: Item): void {
    const { part } = slot
    const { id, call_id, name, phase, summary, encrypted_content } = item
    slot.done = true
    slot.address = { ...slot.address, id: id || slot.address.id, call_id: call_id || slot.address.call_id }
    if (part.type === 'tool_call') {
      part.id ||= call_id ?? ''
      part.name ||= name ?? ''
      this.#draft.completeCall(part, item.arguments)
    } else {
      this.#draft.extend(part, this.#unseenWords(part, item))
    }
    if (!id) return
    const label =
      part.type === 'thinking'
        ? { id, summary: summary ?? [], ...(encrypted_content && { encrypted_content }) }
        : { id, ...(phase && { phase }) }
    part.opaque = { ...label, ...part.opaque }
  }

  #unseenWords(part: WordsPart, { summary, content }: Item): string {
    const pieces = [...(summary ?? []), ...(content ?? [])].map((piece) => piece.text ?? piece.refusal ?? '')
    const whole = pieces.filter((piece) => !this.#streamed[part.type].includes(piece)).join('\n\n')
    // The final list may join what came as several parts.
    const mayGrow = part.text === '' || this.#ofType(part.type).at(-1)?.part === part
    return mayGrow && whole.startsWith(part.text) ? whole.slice(part.text.length) : ''
  }
}
