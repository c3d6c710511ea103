import { expect, test } from 'vitest'
import { looksLikePrompt } from './prompt-signs'

test.each([
  ['Password: ', true],
  ["Enter passphrase for key 'id_ed25519': ", true],
  ["Username for 'https://example.com': ", true],
  ['Overwrite? [y/N] ', true],
  ['Continue connecting (yes/no/[fingerprint])? ', true],
  ['Press any key to continue . . . ', true],
  ['Building...', false],
  ['Step 1:', false],
  ['Testing the password form: 3 of 9', false],
  ['', false],
])('on Windows, a quiet command that ends in %j waits for input: %s', (line, expected) => {
  expect(looksLikePrompt(line)).toBe(expected)
})
