import { access, constants, mkdir, readFile, stat } from 'node:fs/promises'
import { dirname } from 'node:path'
import { LoomError, messageOf, troubleWriting } from '../errors'
import { writeAtomic } from '../workspace/atomic-write'
import { toLf } from '../workspace/lines'
import { resolvePath, unlessCode } from '../workspace/paths'
import { decodeText, encodeText, type TextEncoding, UTF8 } from '../workspace/text'

const MAX_BYTES = 256 * 1024

export interface ConfigFile {
  /** With `\n` endings. Empty where there is no file. */
  text: string
  /** Keeps the file's encoding, line endings and mode, and a link to it. */
  save(text: string): Promise<void>
}

interface FileForm {
  encoding: TextEncoding
  ending: string
  /** Undefined where there is no file yet. */
  mode?: number
}

export async function readConfigFile(path: string): Promise<ConfigFile> {
  try {
    const { text, ...form } = await read(path)
    return { text, save: (edited) => save(path, edited, form) }
  } catch (error) {
    throw new LoomError('bad_config', `Cannot read ${path}: ${messageOf(error)}`, { cause: error })
  }
}

async function read(path: string): Promise<FileForm & { text: string }> {
  const stats = await unlessCode(stat(path), ['ENOENT'])
  if (!stats) return { text: '', encoding: UTF8, ending: '\n' }
  if (!stats.isFile()) throw new Error('it is not a file.')
  requireSize(stats.size)
  return { ...(await decodeConfig(await readFile(path))), mode: stats.mode & 0o777 }
}

/** For a file that has been read already. The error's message goes on from "Cannot read it:". */
export async function decodeConfig(bytes: Buffer): Promise<FileForm & { text: string }> {
  requireSize(bytes.length)
  const decoded = await decodeText(bytes)
  if (!decoded) throw new Error('it is not text. Save it as UTF-8.')
  return {
    text: plainYaml(decoded.text),
    encoding: decoded.encoding,
    ending: /\r\n|\r|\n/.exec(decoded.text)?.[0] ?? '\n',
  }
}

function requireSize(bytes: number): void {
  if (bytes > MAX_BYTES) throw new Error('it is over 256 KB, too large for a config or a process.')
}

/** With `\n` endings. Text copied from a web page has no-break spaces, which YAML would take for part of a key. */
export function plainYaml(text: string): string {
  return toLf(text).replace(/^[ \u00a0]*(?:-[ \u00a0]+)?(?:[^\s#'"]+:[ \u00a0]+)?/gm, (start) =>
    start.replaceAll('\u00a0', ' '),
  )
}

async function save(path: string, text: string, { encoding, ending, mode }: FileForm): Promise<void> {
  try {
    const { absolute } = await resolvePath(dirname(path), path)
    // A rename would replace a file that the user has made read-only.
    if (mode !== undefined) await access(absolute, constants.W_OK)
    await mkdir(dirname(absolute), { recursive: true, mode: 0o700 })
    const bytes = await encodeText(text.replaceAll('\n', ending), encoding)
    requireSize(bytes.length)
    await writeAtomic(absolute, bytes, { mode: mode ?? 0o600 })
  } catch (error) {
    throw new LoomError('bad_config', `Cannot save ${path}: ${troubleWriting(error) ?? messageOf(error)}`, {
      cause: error,
    })
  }
}
