import fc from 'fast-check'
import { expect, it } from 'vitest'
import { compilePattern, firstMatch } from './regex'

const running = new AbortController().signal

it.each([
  ['(?i)\\[tbd\\]', 'a [TBD] b', 'a TBD b'],
  ['(?im)^todo$', 'a\nTODO\nb', 'a TODO\nb'],
  ['(?i)(?s)a.b', 'A\nB', 'A\n\nB'],
  ['(?P<word>\\w+) (?P=word)\\b', 'the the', 'the cat'],
  ['(?m)\\Ax', 'x\ny', 'y\nx'],
  ['(?m)x\\Z', 'y\nx', 'x\ny'],
  ['x$', 'x\n', 'x\ny'],
  ['^a{,2}b', 'aab', 'aaab'],
  ['[]$]x', ']x', 'ax'],
  ['\\\\A', '\\A', 'A'],
  ['(?x) a \\  b  # a comment\n c', 'a bc', 'abc'],
  ['a(?# a note )b', 'ab', 'a b'],
  ['{{\\w+}}', 'Dear {{name}}', 'Dear name'],
  ['\\p{Lu}\\-[😀-😏]', 'É-😃', 'é-😃'],
])('%j matches %j and not %j', (source, yes, no) => {
  expect([yes, no].map((text) => compilePattern(source).test(text))).toEqual([true, false])
})

it.each([
  ['(unclosed', 'unterminated group'],
  ['[a', 'unterminated character class'],
  ['(?# open', 'invalid group'],
  ['*x', 'nothing to repeat'],
  ['(?q)x', 'no flag (?q)'],
  ['a(?i)b', 'Put them first'],
  ['(?i:a)b', 'Put them first'],
  ['\\p{Nothing}', 'invalid property name'],
])('refuses %j with the reason', (source, reason) => {
  expect(() => compilePattern(source)).toThrow(reason)
})

it('matches any text whose signs are all escaped', () => {
  fc.assert(
    fc.property(fc.string(), (text) => compilePattern(`\\A${text.replace(/\W/g, '\\$&')}\\Z`).test(text)),
    { seed: 1 },
  )
})

it('gives the first match with its line, whatever the line endings', async () => {
  const found = await firstMatch('(?i)tbd\\n', 'one\r\ntwo\r\nso TBD\r\ntbd\r\n', running)
  expect(found).toEqual({ text: 'TBD\n', line: 3 })
  expect(await firstMatch('tbd', 'done', running)).toBeUndefined()
})

it('stops a pattern that would not end, at its limit or when asked', async () => {
  const text = `${'a'.repeat(100)}!`
  await expect(firstMatch('(a+)+$', text, running, 50)).rejects.toThrow(
    '(a+)+$ was stopped at its time limit',
  )
  const stop = new AbortController()
  const search = firstMatch('(a+)+$', text, stop.signal, 600_000)
  stop.abort(new Error('Stopped'))
  await expect(search).rejects.toThrow('Stopped')
})
