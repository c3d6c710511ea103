import { expect, test } from 'vitest'
import { Spill } from './spill'

test('pieces outlive the ones before them, across files, and a new one follows the last that is dropped', () => {
  const spill = new Spill()
  const pieceOf = (n: number): Buffer => Buffer.alloc(3_000_000, `piece ${n}`)
  const spilled = [0, 1, 2, 3, 4].map((n) => spill.put(pieceOf(n)))
  for (const [n, piece] of spilled.entries()) {
    expect(piece?.read().equals(pieceOf(n))).toBe(true)
    piece?.drop()
  }
  const last = spill.put(Buffer.from('again'))
  expect(String(last?.read())).toBe('again')
  last?.drop()
})
