import { readFile } from 'node:fs/promises'
import { messageOf, sizeInWords } from '@shared/words'
import { firstMatch } from '../../processes/format/regex'
import { documentKind } from '../../tools/files/file-kind'
import { MB } from '../../workspace/file-state'
import { cutLine, flatten } from '../../workspace/lines'
import { decodeText } from '../../workspace/text'
import type { TaskHost } from '../host'
import { findFile, type Found } from './files'

const MAX_BYTES = 20 * MB
const MAX_FILES = 100
const QUOTED_CHARS = 120

/** A text to search: an answer, or what a file says. */
export interface Passage {
  name: string
  text: string
  /** For a document, where each line is, such as "page 3". */
  places?: string[]
}

export type Reader = Pick<TaskHost, 'workspace' | 'signal' | 'offload' | 'mayRead'>

export interface Search {
  /** The first match in each passage that has one, with its place. */
  hits: string[]
  /** Why the search is not complete. */
  gaps: string[]
}

/** Searches the files with each pattern, one file at a time. One that is missing, or holds no text, has no match. */
export async function searchFiles(reader: Reader, names: string[], patterns: string[]): Promise<Search[]> {
  const searches = patterns.map((pattern) => new PatternSearch(pattern, reader.signal))
  const gaps = names.length > MAX_FILES ? [`Only the first ${MAX_FILES} files were searched.`] : []
  for (const name of patterns.length > 0 ? names.slice(0, MAX_FILES) : []) {
    const { passage, gap } = await readPassage(reader, name)
    if (gap) gaps.push(`${flatten(name)} ${gap.replace(/\.$/, '')}.`)
    if (passage) for (const search of searches) await search.add(passage)
  }
  return searches.map(({ hits, gaps: own }) => ({ hits, gaps: [...gaps, ...own] }))
}

export async function searchPassages(
  passages: Passage[],
  pattern: string,
  signal: AbortSignal,
): Promise<Search> {
  const search = new PatternSearch(pattern, signal)
  for (const passage of passages) await search.add(passage)
  return search
}

/** It ends at a pattern's first fault, so that a slow one costs its time limit once. */
class PatternSearch implements Search {
  readonly hits: string[] = []
  readonly gaps: string[] = []
  private readonly pattern: string
  private readonly signal: AbortSignal

  constructor(pattern: string, signal: AbortSignal) {
    this.pattern = pattern
    this.signal = signal
  }

  async add({ name, text, places }: Passage): Promise<void> {
    if (this.gaps.length > 0) return
    try {
      const match = await firstMatch(this.pattern, text, this.signal)
      if (!match) return
      const place = places?.[match.line - 1] ?? `line ${match.line}`
      this.hits.push(`${name}, ${flatten(place)}, has "${cutLine(flatten(match.text), QUOTED_CHARS)}"`)
    } catch (error) {
      this.signal.throwIfAborted()
      this.gaps.push(`The search ended at ${name}. ${messageOf(error)}`)
    }
  }
}

async function readPassage(reader: Reader, name: string): Promise<{ passage?: Passage; gap?: string }> {
  try {
    const file = await findFile(reader.workspace, name)
    if (!file) return {}
    if (!(await reader.mayRead(file.absolute))) return { gap: 'may not be read without approval' }
    if (file.size > MAX_BYTES)
      return { gap: `has ${sizeInWords(file.size)}, and the limit is ${sizeInWords(MAX_BYTES)}` }
    const content = await contentOf(reader, file)
    if (!content) return {}
    const { text, places, gap } = content
    return {
      passage: { name: flatten(file.display), text, places },
      gap: gap && `was not read in full (${gap})`,
    }
  } catch (error) {
    reader.signal.throwIfAborted()
    return { gap: `cannot be read: ${messageOf(error)}` }
  }
}

async function contentOf(
  { offload, signal }: Reader,
  { absolute }: Found,
): Promise<(Omit<Passage, 'name'> & { gap?: string }) | undefined> {
  const bytes = await readFile(absolute, { signal })
  const kind = documentKind(bytes, absolute)
  if (kind === 'pdf' || kind === 'office') return offload('documents', 'searchableText', bytes, kind)
  return kind === 'image' ? undefined : decodeText(bytes)
}
