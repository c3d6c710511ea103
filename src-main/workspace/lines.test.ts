import { expect, test } from 'vitest'
import { withEnding } from './lines'

test.each(['', 'x', 'xx'])(
  'no ending of a long text is doubled or lost, wherever it falls (%j)',
  async (lead) => {
    const text = (ending: string) => lead + `a${ending}`.repeat(50_000)
    expect(await withEnding(text('\r\n'), '\n')).toBe(text('\n'))
    expect(await withEnding(text('\r'), '\r\n')).toBe(text('\r\n'))
  },
)
