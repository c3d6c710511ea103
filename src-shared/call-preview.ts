import { z } from 'zod'
import { ArgumentReader, type StringSink } from './argument-reader'

export const TAIL_CHARS = 6000
export const TAIL_TEXTS = 8
const MAX_PATH_CHARS = 1000

const Field = z.enum(['content', 'old_string', 'new_string', 'command'])
type Field = z.infer<typeof Field>

const FIELDS = new Map<string, Field[]>([
  ['write_file', ['content']],
  ['edit_file', ['old_string', 'new_string']],
  ['shell_execute', ['command']],
])

export const WrittenText = z.object({
  field: Field,
  /** The two sides of one edit have the same number. Those of a list count from 1. */
  edit: z.number(),
  /** Only the end of a long text. */
  tail: z.string(),
  /** The line breaks in the whole text. */
  breaks: z.number(),
})
export type WrittenText = z.infer<typeof WrittenText>

/** What can be shown of a call before it runs. It stays small, however much the model writes. */
export const CallPreview = z.object({
  /** Once it is whole. */
  path: z.string().optional(),
  /** Only the latest, where there are many. */
  texts: z.array(WrittenText),
})
export type CallPreview = z.infer<typeof CallPreview>

export const NO_PREVIEW: CallPreview = { texts: [] }

export function hasPreview(tool: string): boolean {
  return FIELDS.has(tool)
}

export function countBreaks(text: string): number {
  let breaks = 0
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) breaks++
  return breaks
}

/** The result is the same wherever the arguments were cut into parts. */
export function extendPreview(preview: CallPreview, more: CallPreview): CallPreview {
  const texts = [...preview.texts]
  for (const text of more.texts) append(texts, text)
  return { path: preview.path ?? more.path, texts: bounded(texts) }
}

function append(texts: WrittenText[], text: WrittenText): void {
  const last = texts.at(-1)
  if (last?.field !== text.field || last.edit !== text.edit) texts.push(text)
  else texts[texts.length - 1] = { ...last, tail: last.tail + text.tail, breaks: last.breaks + text.breaks }
}

function bounded(texts: WrittenText[]): WrittenText[] {
  // The cut may fall inside a surrogate pair.
  const cut = (tail: string): string =>
    tail.length <= TAIL_CHARS ? tail : tail.slice(-TAIL_CHARS).replace(/^[\udc00-\udfff]/, '…')
  return texts.slice(-TAIL_TEXTS).map((text) => ({ ...text, tail: cut(text.tail) }))
}

/** Collects the strings that a tool's preview shows. */
export class PreviewBuilder implements StringSink {
  readonly #fields: Field[]
  #path = ''
  #wholePath: string | undefined
  #hasPath = false
  #texts: WrittenText[] = []

  constructor(tool: string) {
    this.#fields = FIELDS.get(tool) ?? []
  }

  write(key: string, edit: number, text: string): void {
    const field = this.#fields.find((each) => each === key)
    if (field) append(this.#texts, { field, edit, tail: text, breaks: countBreaks(text) })
    else if (key === 'path' && !this.#hasPath) this.#path = (this.#path + text).slice(0, MAX_PATH_CHARS)
  }

  end(): void {
    if (this.#hasPath || this.#path === '') return
    this.#hasPath = true
    this.#wholePath = this.#path
  }

  /** What has come since the last time, if anything. */
  take(): CallPreview | undefined {
    const news = { path: this.#wholePath, texts: bounded(this.#texts) }
    this.#wholePath = undefined
    this.#texts = []
    return news.path !== undefined || news.texts.length > 0 ? news : undefined
  }
}

/** For a stored call: the same as its stream showed at the end. */
export function previewOf(tool: string, json: string): CallPreview {
  const builder = new PreviewBuilder(tool)
  if (hasPreview(tool)) new ArgumentReader(builder).push(json)
  return builder.take() ?? NO_PREVIEW
}
