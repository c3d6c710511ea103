import { readFile } from 'node:fs/promises'
import { z } from 'zod'
import { counted, sizeInWords } from '@shared/words'
import { resolvePath } from '../../workspace/paths'
import { Count, PathArgument } from '../files/arguments'
import { defineReadingTool } from '../files/file-tool'
import { requireRegularFile, statExisting } from '../files/inspect'
import { linesWithin, pageRoom } from '../files/room'
import { withNotes } from '../files/words'
import { refusal } from '../refusal'
import type { Outline, OutlineSymbol } from './outline'

const MAX_BYTES = 5 * 1024 * 1024
const MAX_PAGE_CHARACTERS = 30_000
const MAX_INDENT = 20
const NAMES_A_ROW = 8
const MAX_NAMES_ON_CARD = 200

interface Row {
  text: string
  symbol?: OutlineSymbol
}

export const analyzeCodeTool = defineReadingTool({
  name: 'analyze_code',
  description: 'Outline a source file: its imports, exports, and each class and function with its lines.',
  parameters: z.object({
    path: PathArgument,
    offset: Count.optional().describe('To read on, as the last result says'),
  }),
  title: ({ path }) => `Outline ${path}`,
  access: ({ path }) => ({ paths: [path] }),

  async read({ path: given, offset = 0 }, context) {
    const path = await resolvePath(context.workspace, given)
    const { absolute, display } = path
    const stats = await statExisting(path, context)
    requireRegularFile(stats, display)
    if (stats.size > MAX_BYTES) {
      throw refusal(
        `${display} is ${sizeInWords(stats.size)}, over the ${sizeInWords(MAX_BYTES)} limit. Use ripgrep_search on it.`,
      )
    }
    const outline = await context.offload('code', 'outline', display, await readFile(absolute))

    const rows = rowsOf(outline)
    if (offset >= rows.length)
      throw refusal(
        `The outline of ${display} has only ${counted(rows.length, 'row')}, so offset ${offset} is past its end.`,
      )
    const heading = `${display}: ${outline.language}, ${counted(outline.lines, 'line')}`
    const shown = linesWithin(
      rows.slice(offset).map(({ text }) => text),
      pageRoom(context, MAX_PAGE_CHARACTERS) - heading.length,
    )
    const end = offset + shown.length
    return {
      text: withNotes(
        [heading, ...shown],
        [
          outline.errors.length > 0 &&
            `Syntax errors, or syntax that the parser does not know, near line ${outline.errors.join(', ')}. ` +
              'The outline may be incomplete.',
          end < rows.length && `${counted(rows.length - end, 'more row')}. Use offset=${end} to read on.`,
        ],
      ),
      summary: `Outlined ${display}: ${counted(outline.symbols.length, 'symbol')}`,
      details: {
        type: 'outline',
        symbols: rows
          .slice(offset, end)
          .flatMap(({ symbol }) => symbol ?? [])
          .map(({ kind, name, line, depth }) => ({ kind, name, line, depth })),
        imports: [...new Set(outline.imports.flatMap(({ modules }) => modules))].slice(0, MAX_NAMES_ON_CARD),
        exports: (outline.exports ?? []).slice(0, MAX_NAMES_ON_CARD),
      },
    }
  },
})

function rowsOf({ imports, symbols, exports }: Outline): Row[] {
  const section = (title: string, rows: Row[]): Row[] => [
    { text: `${title}:${rows.length > 0 ? '' : ' none'}` },
    ...rows,
  ]
  return [
    ...section(
      'Imports',
      imports.map(({ line, statement }) => ({ text: `${line}\t${statement}` })),
    ),
    ...section('Outline', symbols.map(symbolRow)),
    ...(exports ? section('Exports', nameRows(exports)) : []),
  ]
}

function symbolRow(symbol: OutlineSymbol): Row {
  const { line, lastLine, depth, signature } = symbol
  const indent = '  '.repeat(Math.min(depth, MAX_INDENT))
  return { symbol, text: `${line}${lastLine > line ? `-${lastLine}` : ''}\t${indent}${signature}` }
}

function nameRows(names: string[]): Row[] {
  return Array.from({ length: Math.ceil(names.length / NAMES_A_ROW) }, (_, row) => ({
    text: names.slice(row * NAMES_A_ROW, (row + 1) * NAMES_A_ROW).join(', '),
  }))
}
