import { constants, deflateRawSync, inflateRawSync } from 'node:zlib'
import type { Frame } from './event-stream'
import { Spill, type Spilled } from './spill'

const BLOCK_CHARS = 128 * 1024
/** A larger one, which holds one huge event, would hold up the thread. */
const MAX_PACKED_CHARS = 8 * BLOCK_CHARS

type OwnedFrame = Frame & { sessionId: string }

/** Frames that follow one another, in lists with a place for each. */
interface Block {
  firstSeq: number
  sessionIds: string[]
  types: string[]
  ends: number[]
  texts: string[] | Spilled
}

/** Frames in the order of their `seq`. All but the latest are compressed and leave memory, since few are ever read again. */
export class FrameLog {
  size = 0
  characters = 0
  private readonly blocks: Block[] = []
  /** A listener may cause an event while it hears of another. Later listeners then hear of the second first. */
  private readonly early = new Map<number, OwnedFrame>()
  private readonly spill = new Spill()
  private oldest: number
  private lastFound: Block | undefined

  constructor(firstSeq: number) {
    this.oldest = firstSeq
  }

  add(seq: number, frame: OwnedFrame): void {
    this.early.set(seq, frame)
    for (let next; (next = this.early.get(this.oldest + this.size));) {
      this.early.delete(this.oldest + this.size)
      this.append(next)
    }
  }

  /** Undefined for a frame that is not here. */
  sessionOf(seq: number): string | undefined {
    const block = this.blockOf(seq)
    return block?.sessionIds[seq - block.firstSeq]
  }

  /** Gives a way to read frames that unpacks each block once, if they are read in order. */
  reader(): (seq: number) => Frame | undefined {
    let unpacked: { firstSeq: number; text: string } | undefined
    return (seq) => {
      const block = this.blockOf(seq)
      if (!block) return undefined
      const { firstSeq, types, ends, texts } = block
      const at = seq - firstSeq
      const type = types[at] ?? ''
      if (Array.isArray(texts)) return { type, text: texts[at] ?? '' }
      if (unpacked?.firstSeq !== firstSeq)
        unpacked = { firstSeq, text: inflateRawSync(texts.read()).toString() }
      return { type, text: unpacked.text.slice(ends[at - 1] ?? 0, ends[at]) }
    }
  }

  /** Gives its session. */
  dropOldest(): string {
    const [block] = this.blocks
    if (!block) return ''
    const at = this.oldest++ - block.firstSeq
    this.size--
    this.characters -= (block.ends[at] ?? 0) - (block.ends[at - 1] ?? 0)
    if (at === block.ends.length - 1) {
      if (!Array.isArray(block.texts)) block.texts.drop()
      this.blocks.shift()
      this.lastFound = undefined
    }
    return block.sessionIds[at] ?? ''
  }

  clear(): void {
    while (this.size > 0) this.dropOldest()
  }

  private append({ type, text, sessionId }: OwnedFrame): void {
    let block = this.blocks.at(-1)
    // Only now, when the clients that keep up have had its last frame.
    if (!block || charactersOf(block) >= BLOCK_CHARS) {
      if (block) pack(block, this.spill)
      block = { firstSeq: this.oldest + this.size, sessionIds: [], types: [], ends: [], texts: [] }
      this.blocks.push(block)
    }
    if (Array.isArray(block.texts)) block.texts.push(text)
    block.ends.push(charactersOf(block) + text.length)
    block.types.push(type)
    block.sessionIds.push(sessionId)
    this.size++
    this.characters += text.length
  }

  private blockOf(seq: number): Block | undefined {
    if (seq < this.oldest || seq >= this.oldest + this.size) return undefined
    const holds = ({ firstSeq, ends }: Block): boolean => seq >= firstSeq && seq < firstSeq + ends.length
    if (!this.lastFound || !holds(this.lastFound)) this.lastFound = this.blocks.findLast(holds)
    return this.lastFound
  }
}

function charactersOf({ ends }: Block): number {
  return ends.at(-1) ?? 0
}

/** Where the disk is full, the texts stay in memory. */
function pack(block: Block, spill: Spill): void {
  if (!Array.isArray(block.texts) || charactersOf(block) > MAX_PACKED_CHARS) return
  const packed = deflateRawSync(block.texts.join(''), { level: constants.Z_BEST_SPEED })
  block.texts = spill.put(packed) ?? block.texts
}
