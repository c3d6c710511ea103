import type { Stats } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { relative } from 'node:path'
import { messageOf, systemCode } from '../errors'
import { toLf } from '../workspace/lines'
import { isInside, resolvePath } from '../workspace/paths'
import { decodeText } from '../workspace/text'
import { isSensitive } from './sensitive'

const MAX_BYTES = 100_000
const PRIVATE_FOLDER = /(^|[\\/])(\.git[\\/]|\.loom[\\/](?!(commands|skills)[\\/]))/i

/** `problem` ends a sentence such as "AGENTS.md is not used: …". */
export type GuidanceFile = { text: string; absolute: string } | { problem: string }

export type FoundFile = { absolute: string; stats: Stats } | { problem: string }

export interface GuidanceOptions {
  /** The folder is the user's own, such as Loom's home, so its links may lead anywhere, as to their dotfiles. */
  isUsers?: boolean
  /** The path is absolute and known to be real, which saves looking up each name in it. */
  isReal?: boolean
  /** For `findGuidance`. */
  orFolder?: boolean
  maxBytes?: number
}

/**
 * Reads a file that goes to the model with no tool call: instructions, a command or a skill. `folder` is a real path.
 * The text is trimmed, with LF line endings. Undefined where there is no such file. It never rejects.
 */
export async function readGuidance(
  folder: string,
  path: string,
  options: GuidanceOptions = {},
): Promise<GuidanceFile | undefined> {
  return readFound(await findGuidance(folder, path, options), options.maxBytes)
}

/** The checks of `readGuidance` alone, for a file of any kind and size. */
export async function findGuidance(
  folder: string,
  path: string,
  { isUsers = false, isReal = false, orFolder = false }: GuidanceOptions = {},
): Promise<FoundFile | undefined> {
  try {
    const absolute = isReal ? path : (await resolvePath(folder, path)).absolute
    const stats = await stat(absolute)
    const isFolder = orFolder && stats.isDirectory()
    if (!stats.isFile() && !isFolder) return undefined
    // A cloned repository could otherwise send any of the user's files to the model.
    if (!isUsers && !isInside(folder, absolute))
      return { problem: 'it is a link that leads out of the workspace. Copy the file here instead.' }
    const route = relative(folder, absolute) + (isFolder ? '/' : '')
    if (isSensitive(absolute) || (!isUsers && PRIVATE_FOLDER.test(route)))
      return { problem: 'it is, or links to, a file that may hold secrets. Write the text in it instead.' }
    return { absolute, stats }
  } catch (error) {
    return problemOf(error)
  }
}

export async function readFound(
  found: FoundFile | undefined,
  maxBytes = MAX_BYTES,
): Promise<GuidanceFile | undefined> {
  if (!found || 'problem' in found) return found
  const { absolute, stats } = found
  if (stats.size > maxBytes) return { problem: `it is over ${maxBytes / 1000} KB. Shorten it.` }
  try {
    const decoded = await decodeText(await readFile(absolute))
    return decoded ? { text: toLf(decoded.text).trim(), absolute } : { problem: 'it is not a text file.' }
  } catch (error) {
    return problemOf(error)
  }
}

function problemOf(error: unknown): { problem: string } | undefined {
  const isAbsent = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'].includes(systemCode(error) ?? '')
  return isAbsent ? undefined : { problem: messageOf(error) }
}
