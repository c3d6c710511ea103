import { readFile, stat } from 'node:fs/promises'
import { sizeInWords } from '@shared/words'
import { hasCode, LoomError, messageOf, systemCode } from '../../../errors'
import { cutLine, flatten, splitLines, withoutEnding } from '../../../workspace/lines'
import { decodeText } from '../../../workspace/text'
import { BoundedCache } from '../../files/bounded-cache'
import { documentKind } from '../../files/file-kind'
import type { ToolContext } from '../../tool'
import { MAX_DOCUMENT_BYTES } from '../read-document'
import type { Searchable } from './searchable-text'

const MAX_WEIGHT = 40_000_000
/** In characters, beside their text. */
const WEIGHT = { entry: 500, place: 20 }

const GAPS: [sign: RegExp, gap: string][] = [
  [/password/, 'locked'],
  [/old Office format/, 'old format'],
  [/damaged|not a/, 'damaged'],
  [/limit|too m|over \d/, 'over a limit'],
]

const cache = new BoundedCache<{ version: string; searchable: Searchable }>({ weight: MAX_WEIGHT })

/** What cannot be read has no text, and a `gap` that says why. */
export async function textToSearch(path: string, context: ToolContext): Promise<Searchable> {
  try {
    const { size, mtimeMs, ctimeMs, ino } = await stat(path)
    if (size > MAX_DOCUMENT_BYTES) return unread(`over ${sizeInWords(MAX_DOCUMENT_BYTES)}`)
    const version = [size, mtimeMs, ctimeMs, ino].join()
    const known = cache.get(path)
    const searchable = known?.version === version ? known.searchable : await extract(path, context)
    const weight = WEIGHT.entry + searchable.text.length + WEIGHT.place * searchable.places.length
    cache.set(path, { version, searchable }, weight)
    return searchable
  } catch (error) {
    context.signal.throwIfAborted()
    const code = error instanceof LoomError ? undefined : systemCode(error)
    return unread(code ? `cannot be opened: ${code}` : cutLine(flatten(messageOf(error)), 80))
  }
}

async function extract(path: string, { offload, signal }: ToolContext): Promise<Searchable> {
  const bytes = await readFile(path, { signal })
  const kind = documentKind(bytes, path)
  if (kind !== 'pdf' && kind !== 'office') {
    const text = kind === 'image' ? undefined : (await decodeText(bytes))?.text
    if (text === undefined) return unread('not a document')
    const lines = await splitLines(text)
    return { text: lines.map((line) => `${withoutEnding(line)}\n`).join(''), lines: lines.length, places: [] }
  }
  try {
    return await offload('documents', 'searchableText', bytes, kind)
  } catch (error) {
    if (!hasCode(error, 'tool_failed')) throw error
    return unread(GAPS.find(([sign]) => sign.test(error.message))?.[1] ?? 'another format')
  }
}

function unread(gap: string): Searchable {
  return { text: '', lines: 0, places: [], gap }
}
