import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { LoomError } from '../errors'
import { tempFolder } from '../testing/temp'
import { readHeader } from './gguf'
import { contextFor, GB } from './memory'
import { gguf } from './testing/gguf'

const read = (content: Buffer | string) => readHeader(join(tempFolder({ 'm.gguf': content }), 'm.gguf'))

test('finds the facts behind a vocabulary of megabytes', async () => {
  const tokens = Array.from({ length: 150_000 }, (_, index) => `token ${index}`)
  const file = gguf({
    'tokenizer.ggml.tokens': tokens,
    'tokenizer.chat_template': '{% if enable_thinking %}',
  })
  expect(await read(file)).toMatchObject({
    bytes: file.length,
    context: 8192,
    bytesPerToken: 256,
    thinks: true,
  })
})

test.each([
  ['an empty file', '', /not a GGUF file/],
  ['a web page', '<!doctype html><title>Sign in</title>', /not a GGUF file/],
  ['a download that was cut short', gguf().subarray(0, -30), /damaged or incomplete/],
  ['a download whose space was only reserved', Buffer.from(gguf()).fill(0, 24), /damaged or incomplete/],
  ['a part of a split model', gguf({ 'split.count': 3 }), /one part of a split model/],
  ['a vision add-on', gguf({ 'tokenizer.ggml.model': undefined }), /not a chat model/],
  ['an embedding model', gguf({ 'llama.pooling_type': 1 }), /not a chat model/],
])('says what is wrong with %s', async (_, content, message) => {
  await expect(read(content)).rejects.toThrow(message)
})

test('refuses a folder and a missing file', async () => {
  await expect(readHeader(tempFolder())).rejects.toThrow(/is not a file/)
  await expect(readHeader(join(tempFolder(), 'gone.gguf'))).rejects.toThrow(/does not exist/)
})

test('a file with any byte changed is read or refused as damaged, never as unreadable', async () => {
  const path = join(tempFolder(), 'm.gguf')
  const change = fc.asyncProperty(fc.nat(gguf().length - 1), fc.nat(255), async (at, byte) => {
    writeFileSync(path, gguf().fill(byte, at, at + 1))
    const result = await readHeader(path).catch((error: unknown) => error)
    if (result instanceof Error)
      expect([result instanceof LoomError, result.cause]).toEqual([true, undefined])
    else expect(result).toMatchObject({ bytes: gguf().length })
  })
  await fc.assert(change, { seed: 5, numRuns: 300 })
})

test.each([
  { memory: 64, wanted: undefined, size: 32_768 },
  { memory: 8, wanted: undefined, size: 14_336 },
  { memory: 2, wanted: undefined, size: 8192 },
  { memory: 8, wanted: 4096, size: 4096 },
  { memory: 8, wanted: 100_000, size: 40_960 },
])('with $memory GB and a setting of $wanted, a 4B model has $size tokens', ({ memory, wanted, size }) => {
  const header = { bytes: 2.3 * GB, context: 40_960, bytesPerToken: 147_456, thinks: true, modified: 0 }
  expect(contextFor(header, wanted, memory * GB)).toBe(size)
})
