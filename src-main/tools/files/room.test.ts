import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { globFindTool } from '../glob-find'
import { listDirectoryTool } from '../list-directory'
import { readFileTool } from '../read-file'
import { ripgrepSearchTool } from '../ripgrep-search'
import { shellExecuteTool } from '../shell-execute'
import { fileBench } from '../testing/file-bench'

const budgets = fc.oneof(fc.constant(2000), fc.integer({ min: 2000, max: 50_000 }))
const widths = fc.array(fc.oneof(fc.nat(80), fc.nat(3000)), { minLength: 1, maxLength: 60, size: 'max' })
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1)

/** Follows the notes from page to page, and gives the numbers of the lines that were shown. */
async function follow(page: (offset: number) => Promise<string>, line: RegExp, budget: number) {
  const shown: number[] = []
  for (let offset: string | undefined = '0'; offset;) {
    const text: string = await page(Number(offset))
    expect(text.length).toBeLessThanOrEqual(budget)
    shown.push(...[...text.matchAll(line)].map(([, number]) => Number(number)))
    offset = /Use offset=(\d+)/.exec(text)?.[1]
  }
  return shown
}

test('the pages of a file fit any budget, and lead through every line', async () => {
  const property = fc.asyncProperty(budgets, widths, fc.nat(2), async (maxResultChars, lines, limit) => {
    const a = Buffer.from(lines.map((width) => `café ${'x'.repeat(width)}\n`).join(''), 'latin1')
    const { ask } = fileBench({ a }, { maxResultChars })
    const page = (offset: number) => ask(readFileTool, { path: 'a', offset, limit, pages: '1' })
    expect(await follow(page, /^(\d+)\t/gm, maxResultChars)).toEqual(upTo(lines.length))
  })
  await fc.assert(property, { seed: 1, numRuns: 25 })
})

test('the pages of a search fit any budget, and lead through every match', async () => {
  const property = fc.asyncProperty(budgets, widths, fc.nat(20), async (maxResultChars, lines, context) => {
    const hits = upTo(lines.length).filter((number) => lines[number - 1]! % 4 === 0)
    const a = lines.map((width) => `${width % 4 ? '' : 'hit'}${'x'.repeat(width)}\n`).join('')
    const { ask } = fileBench({ a }, { maxResultChars })
    const page = (offset: number) => ask(ripgrepSearchTool, { pattern: 'hit', context, offset })
    expect(await follow(page, /^a:(\d+):/gm, maxResultChars)).toEqual(hits)
  })
  await fc.assert(property, { seed: 1, numRuns: 25 })
})

test('a match whose context does not fit is shown with the nearest lines, and says so', async () => {
  const hay = `${'x'.repeat(300)}\n`.repeat(20)
  const { ask } = fileBench({ a: `${hay}hit\n${hay}` }, { maxResultChars: 2000 })
  expect(await ask(ripgrepSearchTool, { pattern: 'hit', context: 20 })).toMatch(
    /a-20-x+\na:21:hit\na-22-x+\n[^]*context did not fit/,
  )
})

test('a list of files fits any budget, and says when it is not whole', async () => {
  const sizes = [fc.integer({ min: 1, max: 150 }), fc.nat(200)] as const
  const property = fc.asyncProperty(budgets, ...sizes, async (maxResultChars, count, width) => {
    const files = Object.fromEntries(upTo(count).map((number) => [`${number}${'n'.repeat(width)}`, '']))
    const { ask } = fileBench(files, { maxResultChars })
    for (const text of [await ask(listDirectoryTool, {}), await ask(globFindTool, { pattern: '*' })]) {
      expect(text.length).toBeLessThanOrEqual(maxResultChars)
      expect(text.endsWith(']')).toBe(text.match(/^\d+n*$/gm)!.length < count)
    }
  })
  await fc.assert(property, { seed: 1, numRuns: 20 })
})

test("a command's last line, exit code and log fit any budget", async () => {
  vi.stubEnv('TERM', 'xterm')
  onTestFinished(() => void vi.unstubAllEnvs())
  const property = fc.asyncProperty(budgets, fc.boolean(), async (maxResultChars, amended) => {
    const { amend, run } = fileBench({}, { maxResultChars })
    const command = `sleep 600 & seq 20000; exit 3 # ${'漢'.repeat(5000)}`
    const { text } = await (amended
      ? amend(shellExecuteTool, { command: 'true' }, command)
      : run(shellExecuteTool, { command }))
    expect(text.length).toBeLessThanOrEqual(maxResultChars)
    expect(text).toMatch(/\n20000\n\[Exit code 3\]\n\[Ended what/)
    expect(readFileSync(/ in (\S+\.log) /.exec(text)![1]!, 'utf8')).toContain('\n10000\n')
  })
  await fc.assert(property, { seed: 1, numRuns: 8 })
})
