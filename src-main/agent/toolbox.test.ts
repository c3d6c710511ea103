import { expect, test } from 'vitest'
import { z } from 'zod'
import type { MessageBody, ToolResult } from '@shared/messages'
import { estimateTokens } from '../models/tokens'
import { tempFolder } from '../testing/temp'
import { withLoader } from '../tools/load-tools'
import { BUILT_IN_TOOLS } from '../tools/registry'
import { runTool, testContext } from '../tools/testing/run-tool'
import { defineTool } from '../tools/tool'
import { offeredTools } from './toolbox'

const MANY = withLoader([
  ...BUILT_IN_TOOLS,
  ...Array.from({ length: 500 }, (_, index) =>
    defineTool({
      name: `mcp__notes__tool_${index}`,
      description: `${index === 321 ? 'Archive a memo' : 'Do a thing'} ${'at great length '.repeat(40)}`,
      parameters: z.object({ id: z.string() }),
      effects: [],
      title: () => 'Do a thing',
      prepare: async () => ({ run: async () => ({ text: 'Done', summary: 'Did a thing' }) }),
    }),
  ),
])

async function load(names: string[], maxResultChars = 50_000): Promise<ToolResult> {
  const output = await runTool(MANY.at(-1)!, { names }, testContext(tempFolder(), { maxResultChars }))
  return { role: 'tool', call_id: 'c', name: 'load_tools', outcome: 'ok', ...output }
}

const FIXED = offeredTools(MANY, [], false)

function added(seen: MessageBody[], isCompacted = false) {
  const offered = offeredTools(MANY, seen, isCompacted)
  expect(offered.slice(0, FIXED.length)).toEqual(FIXED)
  return offered.slice(FIXED.length).map(({ name }) => name)
}

test('each built-in tool is either offered or named with its purpose', () => {
  const offered = offeredTools(BUILT_IN_TOOLS, [], false)
  const lines = offered.at(-1)!.description.split('\n').slice(1)
  expect([...offered.map(({ name }) => name), ...lines.map((line) => line.split(':')[0]!)].sort()).toEqual(
    BUILT_IN_TOOLS.map(({ name }) => name).sort(),
  )
  for (const line of lines) expect(line).toMatch(/^\w+: .{5,71}$/)
})

test('hundreds of tools add little to the prompt, and are found by words', async () => {
  const size = (specs: unknown) => estimateTokens(JSON.stringify(specs))
  expect(size(FIXED) - size(offeredTools(BUILT_IN_TOOLS, [], false))).toBeLessThan(200)
  expect(FIXED.at(-1)!.description).toMatch(/To search \d+ more/)

  const found = await load(['archive memo'])
  expect(found.text).toContain('mcp__notes__tool_321: Archive a memo')
  expect((await load(['notes'])).text.split('\n')).toHaveLength(12)
  expect(added([found])).toEqual([])
  expect(added([found, await load(['mcp__notes__tool_321'])])).toEqual(['mcp__notes__tool_321'])
})

test('tools are appended once each, in the order that they were loaded', async () => {
  const seen = [await load(['Spreadsheet', 'read_file']), await load(['git_command, spreadsheet', 'xyzzy'])]
  expect(added(seen)).toEqual(['spreadsheet', 'git_command'])
  expect(seen[1]!.text).toContain('No tool is named "xyzzy"')
})

test('a load outlasts the folding of its text, and lapses once it is not seen', async () => {
  expect(added([{ ...(await load(['calculator'])), text: '[Folded]' }])).toEqual(['calculator'])
  expect(added([])).toEqual([])
})

test('conversation_recall is offered once the history is compacted', async () => {
  expect(added([await load(['calculator', 'conversation_recall'])], true)).toEqual([
    'conversation_recall',
    'calculator',
  ])
})

test('one call loads no more than a result may hold, and always one tool', async () => {
  const result = await load(['spreadsheet', 'notebook_edit'], 2000)
  expect(added([result])).toEqual(['spreadsheet'])
  expect(result.text).toContain('Too much to load at once: notebook_edit')
})

test('a name that matches nothing is an error', async () => {
  expect(await load(['xyzzy'])).toMatchObject({ outcome: 'error', summary: 'Found no such tool' })
})

test('words in a message, or in the result of another tool, load nothing', () => {
  const text = 'Loaded calculator. Use shell_job'
  const result = {
    role: 'tool',
    call_id: 'c',
    name: 'web_fetch',
    outcome: 'ok',
    text,
    summary: text,
  } as const
  expect(added([{ role: 'user', text, images: [] }, result])).toEqual([])
})
