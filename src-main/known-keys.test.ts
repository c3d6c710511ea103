import fc from 'fast-check'
import { expect, test } from 'vitest'
import { hideKeys, hideKeysIn, rememberKey } from './known-keys'

const KEY = 'sk-$&-0123456789'

test('a stand-in for a key, as local servers take, is left alone', () => {
  for (const word of ['ollama', 'lm-studio', 'not-needed', '12345678', '', undefined]) rememberKey(word)
  const text = 'ollama lm-studio not-needed 12345678'
  expect(hideKeys(text)).toBe(text)
})

test('a key is hidden at any depth, and data without one stays as it is', () => {
  rememberKey(` ${KEY}\n`)
  fc.assert(
    fc.property(fc.jsonValue(), fc.string(), (data, around) => {
      expect(hideKeysIn(data)).toBe(data)
      const hidden = hideKeysIn([data, { deep: [around + KEY + around] }])
      expect(hidden).toEqual([data, { deep: [`${around}[key hidden by Loom]${around}`] }])
    }),
    { seed: 4 },
  )
})
