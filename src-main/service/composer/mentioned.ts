import { opendir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { MAX_FILE_BYTES, MAX_FILE_MB } from '@shared/composer'
import { parsePlace } from '@shared/file-place'
import { type Image, MAX_FILE_CHARS } from '@shared/messages'
import { findMentioned, type Reader } from '../../agent/instructions'
import { LoomError, messageOf, systemCode } from '../../errors'
import { decide, isOffLimits } from '../../policy/decide'
import { documentKind } from '../../tools/files/file-kind'
import type { Engine } from '../engine'
import { type FileText, textOfFile } from './file-text'

const MAX_ENTRIES = 200
/** As in `@cart.js's`, `[@cart.js]`, or a sentence that goes on without a space. */
const REST = /[,;'’)\]，。、：；？！）].*/s

export type Mentioned = { path: string } & (FileText | { entries: string } | { image: Image })

/** Undefined where the word names nothing, as in "@team". */
export async function openMentioned(
  engine: Engine,
  reader: Reader,
  word: string,
): Promise<Mentioned | undefined> {
  for (const path of new Set([word, parsePlace(word).path, parsePlace(word.replace(REST, '')).path])) {
    const found = path === '' ? undefined : await findMentioned(reader, path, { orFolder: true })
    if (!found) continue
    if ('problem' in found) return { path, problem: found.problem.replace(/ Write the text in it.*/, '') }
    try {
      if (found.stats.isDirectory()) return { path, ...(await entriesOf(reader, found.absolute)) }
      if (found.stats.size > MAX_FILE_BYTES) return { path, problem: `it is over ${MAX_FILE_MB} MB.` }
      return { path, ...(await contentOf(engine, found.absolute)) }
    } catch (error) {
      if (!(error instanceof LoomError) && systemCode(error) === undefined) throw error
      return { path, problem: messageOf(error) }
    }
  }
  return undefined
}

async function contentOf(engine: Engine, path: string): Promise<FileText | { image: Image }> {
  const bytes = await readFile(path)
  if (documentKind(bytes, path) !== 'image') return textOfFile(engine, path, bytes, MAX_FILE_CHARS)
  const { image } = await engine.threads.offloadFor(engine.closing)('documents', 'fitImage', bytes)
  return { image }
}

async function entriesOf(reader: Reader, folder: string): Promise<{ entries: string } | { problem: string }> {
  const policy = await reader.policy()
  if (decide(policy, { tool: 'list_directory', effects: ['reads'], paths: [folder] }).verdict !== 'allow')
    return { problem: 'a permission rule keeps the model from listing it unasked.' }
  const names: string[] = []
  for await (const entry of await opendir(folder)) {
    if (isOffLimits(policy, 'list_directory', join(folder, entry.name), folder)) continue
    if (names.length === MAX_ENTRIES)
      return { entries: [...names.sort(), '[There are more. Use list_directory.]'].join('\n') }
    names.push(entry.isDirectory() ? `${entry.name}/` : entry.name)
  }
  return { entries: names.sort().join('\n') }
}
