import { homedir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { LoomError } from '../errors'
import { isInside } from '../workspace/paths'
import { modelsFolder, parseSource } from './source'

test.each([
  [' hf:maker/repo/m.gguf\n', 'hf:maker/repo/m.gguf'],
  ['hf://maker/repo@main/m.gguf', 'hf:maker/repo/m.gguf'],
  ['https://huggingface.co/maker/repo/resolve/main/m.gguf?download=true', 'hf:maker/repo/m.gguf'],
  ['hf.co/maker/repo/blob/v2/q4/my%20model.gguf', 'hf:maker/repo@v2/q4/my model.gguf'],
  ['https://mirror.example/maker/repo/blob/main/m.gguf', 'hf:maker/repo/m.gguf'],
  ['"/models/my model.gguf"', '/models/my model.gguf'],
  ['file:///models/my%20model.gguf', '/models/my model.gguf'],
  ['~/m.gguf', join(homedir(), 'm.gguf')],
  ['m.gguf', '/here/m.gguf'],
])('%j is %s', (given, id) => {
  const source = parseSource(given, '/home', '/here', 'https://mirror.example')
  expect(source.id).toBe(id)
  expect(parseSource(id, '/home')).toEqual(source)
})

test.each([
  ['hf:maker/repo', /Write hf:owner\/repo\/file.gguf/],
  ['hf:maker/repo:Q4_K_M', /Write hf:/],
  ['hf:maker/repo/model.safetensors', /does not name a GGUF file/],
  ['https://huggingface.co/maker/repo', /"Files" tab/],
  ['https://files.example/maker/repo/resolve/main/m.gguf', /from elsewhere yourself/],
  ['hf:maker/repo/m-00001-of-00003.gguf', /split model/],
  ['file://%', /not a path/],
])('%s is refused', (given, message) => {
  expect(() => parseSource(given, '/home')).toThrow(message)
})

test('no download lands outside the models folder', () => {
  const pieces = fc.array(fc.constantFrom('..', '.', '/', '/', '\\', 'a', '@', '%2e', '%2f'), {
    maxLength: 12,
  })
  const starts = fc.constantFrom('hf:', 'hf:a/a', 'hf:a/a/', 'https://hf.co/a/a/blob/')
  const stays = fc.property(starts, pieces, (start, middle) => {
    try {
      return isInside(modelsFolder('/home'), parseSource(`${start}${middle.join('')}/m.gguf`, '/home').file)
    } catch (error) {
      return error instanceof LoomError
    }
  })
  fc.assert(stays, { seed: 5, numRuns: 1000 })
})
