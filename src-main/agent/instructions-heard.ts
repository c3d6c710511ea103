import type { Message, MessageBody, Notice } from '@shared/messages'
import { estimateTokens } from '../models/tokens'

const LEFT_OUT =
  '[Loom] For lack of room, the instructions of some folders are left out. They come again when you work there.'

/**
 * Which subfolders' instructions the model has before it. The history alone decides, so a restart, a rewind and a fork
 * need no state of their own. Each message is looked at once.
 */
export class HeardInstructions {
  private readonly warnings = new Set<string>()
  private readonly latest = new Map<string, { notice: Notice; index: number }>()
  /** Told, and still in the inbox. */
  private readonly waiting = new Map<string, Notice>()
  private readonly messages: readonly Message[]
  private next = 0

  /** `messages` may grow. */
  constructor(messages: readonly Message[]) {
    this.messages = messages
  }

  /** Empty where the model knows of none. */
  digestOf(folder: string): string {
    this.catchUp()
    return (this.waiting.get(folder) ?? this.latest.get(folder)?.notice)?.instructions?.digest ?? ''
  }

  /** Outermost first. */
  folders(): string[] {
    this.catchUp()
    return [...this.latest.keys()].filter((folder) => this.digestOf(folder) !== '').sort()
  }

  /** Of what the next step will bring. */
  waitingTokens(): number {
    this.catchUp()
    return estimateTokens([...this.waiting.values()].map(({ for_model }) => for_model).join(''))
  }

  /** False where the user has had this warning. It counts as given from now on. */
  isNewWarning(text: string): boolean {
    this.catchUp()
    return !this.warnings.has(text) && !!this.warnings.add(text)
  }

  expect(notice: Notice): void {
    this.catchUp()
    if (notice.instructions) this.waiting.set(notice.instructions.folder, notice)
  }

  private catchUp(): void {
    for (; this.next < this.messages.length; this.next++) {
      const body = this.messages[this.next]?.body
      if (body?.role !== 'notice') continue
      if (body.warning) this.warnings.add(body.text)
      if (body.instructions) {
        this.latest.set(body.instructions.folder, { notice: body, index: this.next })
        this.waiting.delete(body.instructions.folder)
      }
      if (!body.compaction) continue
      const { summarised, summary } = body.compaction
      for (const [folder, { notice, index }] of this.latest)
        if (index < summarised && !summary.includes(notice.for_model ?? '')) this.latest.delete(folder)
    }
  }
}

/** What a summary of the first `summarised` messages keeps word for word: the newest that fit, outermost first. */
export function foldersToCarry(
  history: readonly MessageBody[],
  summarised: number,
  tokens: number,
): string[] {
  const seen = new Set<string>()
  const kept: { folder: string; text: string }[] = []
  let left = tokens
  let isShort = false
  for (let index = history.length - 1; index >= 0; index--) {
    const body = history[index]
    if (body?.role !== 'notice' || !body.instructions || seen.has(body.instructions.folder)) continue
    const { folder, digest } = body.instructions
    seen.add(folder)
    if (index >= summarised || digest === '' || !body.for_model) continue
    const size = estimateTokens(body.for_model)
    if (size > left) {
      isShort = true
    } else {
      left -= size
      kept.push({ folder, text: body.for_model })
    }
  }
  const texts = kept.sort((a, b) => (a.folder < b.folder ? -1 : 1)).map(({ text }) => text)
  return isShort ? [...texts, LEFT_OUT] : texts
}
