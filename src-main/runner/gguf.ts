import { type FileHandle, open, stat } from 'node:fs/promises'
import { LoomError, messageOf, systemCode } from '../errors'
import { splitError } from './source'

/** What a model's file says of it. */
export interface Header {
  bytes: number
  modified: number
  /** The context that it was trained for. */
  context: number | undefined
  /** The memory that one token of context takes. Too high for layers that see only a part of it. */
  bytesPerToken: number
  thinks: boolean
}

const CHUNK = 1 << 20
const MAX_TEXT = 16 << 20
const STRING = 8
const ARRAY = 9
/** The width of each type of value, by its number in the format. */
const WIDTHS = [1, 1, 2, 2, 4, 4, 4, 1, undefined, undefined, 8, 8, 8]

class Damaged extends Error {}

class Reader {
  position = 0
  private chunk = Buffer.alloc(0)
  private chunkStart = 0
  private readonly file: FileHandle

  constructor(file: FileHandle) {
    this.file = file
  }

  async bytes(length: number): Promise<Buffer> {
    if (length > MAX_TEXT || !Number.isSafeInteger(this.position)) throw new Damaged()
    if (this.position + length > this.chunkStart + this.chunk.length) {
      const buffer = Buffer.allocUnsafe(Math.max(length, CHUNK))
      const { bytesRead } = await this.file.read(buffer, 0, buffer.length, this.position)
      if (bytesRead < length) throw new Damaged()
      this.chunk = buffer.subarray(0, bytesRead)
      this.chunkStart = this.position
    }
    const start = this.position - this.chunkStart
    this.position += length
    return this.chunk.subarray(start, start + length)
  }

  async number(width: number): Promise<number> {
    const bytes = await this.bytes(width)
    return width === 8 ? Number(bytes.readBigUInt64LE()) : bytes.readUIntLE(0, width)
  }

  async text(): Promise<string> {
    return (await this.bytes(await this.number(8))).toString()
  }

  /** Texts and whole numbers come out right, and nothing else is needed. A list gives its first item. */
  async value(type: number): Promise<string | number | undefined> {
    if (type === STRING) return this.text()
    if (type !== ARRAY) return this.number(widthOf(type))
    const [itemType, count] = [await this.number(4), await this.number(8)]
    if (count === 0) return undefined
    const first = await this.value(itemType)
    if (itemType === STRING) await this.skipTexts(count - 1)
    else this.position += (count - 1) * widthOf(itemType)
    return first
  }

  /** A vocabulary has some 400,000 texts, so this waits only where it must read. */
  private async skipTexts(count: number): Promise<void> {
    for (let left = count; left > 0; left--) {
      const start = this.position - this.chunkStart
      if (start + 8 <= this.chunk.length) this.position += 8 + this.chunk.readUInt32LE(start)
      else this.position = (await this.number(8)) + this.position
    }
  }
}

function widthOf(type: number): number {
  const width = WIDTHS[type]
  if (width === undefined) throw new Damaged()
  return width
}

function unusable(name: string, why: string, cause?: unknown): LoomError {
  return new LoomError('invalid_input', `${name} ${why}`, { cause })
}

/** Refuses a file that is not a whole chat model in GGUF, and says what it is instead. */
export async function readHeader(path: string, name = path): Promise<Header> {
  let file: FileHandle | undefined
  try {
    const found = await stat(path)
    if (!found.isFile()) throw unusable(name, 'is not a file. Choose a file that ends in .gguf.')
    file = await open(path)
    return { ...(await parse(new Reader(file), found.size, name)), modified: found.mtimeMs }
  } catch (error) {
    if (error instanceof LoomError) throw error
    if (error instanceof Damaged) throw unusable(name, 'is damaged or incomplete. Get a new copy.')
    const isMissing = ['ENOENT', 'ENOTDIR'].includes(systemCode(error) ?? '')
    const why = isMissing ? 'does not exist' : `cannot be read (${messageOf(error)})`
    throw unusable(name, `${why}. Give the path of a GGUF file, or hf:owner/repo/file.gguf.`, error)
  } finally {
    await file?.close()
  }
}

async function parse(reader: Reader, bytes: number, name: string): Promise<Omit<Header, 'modified'>> {
  if (bytes < 4 || (await reader.bytes(4)).toString() !== 'GGUF') {
    throw unusable(name, 'is not a GGUF file. Look for the model\'s name with "GGUF" on Hugging Face.')
  }
  if (![2, 3].includes(await reader.number(4))) {
    throw unusable(name, 'is in a version of GGUF that the runner cannot read. Get another copy.')
  }
  const tensors = await reader.number(8)
  const values = new Map<string, string | number | undefined>()
  for (let left = await reader.number(8); left > 0; left--) {
    const key = await reader.text()
    if (key === '') throw new Damaged()
    values.set(key, await reader.value(await reader.number(4)))
  }
  if (Number(values.get('split.count')) > 1) throw splitError(name)

  const own = (key: string): number | undefined =>
    Number(values.get(`${values.get('general.architecture')}.${key}`)) || undefined
  const isAnotherKind = values.get('general.type') === 'adapter' || own('pooling_type') !== undefined
  if (isAnotherKind || !values.has('tokenizer.ggml.model')) {
    throw unusable(name, 'is not a chat model, but an add-on or another kind. Choose an instruct model.')
  }
  if ((await lastTensorStart(reader, tensors)) > bytes) throw new Damaged()

  const heads = own('attention.head_count') ?? 1
  const headSize = own('attention.key_length') ?? (own('embedding_length') ?? 0) / heads
  const numbers = (own('block_count') ?? 0) * (own('attention.head_count_kv') ?? heads) * headSize
  return {
    bytes,
    context: own('context_length'),
    // A key and a value, of two bytes a number.
    bytesPerToken: numbers * 4,
    thinks: /think|reasoning/.test(String(values.get('tokenizer.chat_template'))),
  }
}

/** Shows most downloads that were cut short. The load finds the rest. */
async function lastTensorStart(reader: Reader, tensors: number): Promise<number> {
  let last = 0
  for (let left = tensors; left > 0; left--) {
    if ((await reader.text()) === '') throw new Damaged()
    const dimensions = await reader.number(4)
    reader.position += dimensions * 8 + 4
    last = Math.max(last, await reader.number(8))
  }
  return reader.position + last
}
