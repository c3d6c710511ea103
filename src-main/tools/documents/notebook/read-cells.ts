import { stripVTControlCharacters } from 'node:util'
import { counted } from '@shared/words'
import { type Content, type Line, linesOf, remark } from '../content'
import { fitImage } from '../images/fit-image'
import { type Cell, type Notebook, type Output, Text } from './format'

const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp']
const TEXT_TYPES = ['text/markdown', 'text/plain', 'text/latex', 'application/json', 'text/html']
/** Of a long output, as many lines are shown from its start and from its end. */
const KEPT_LINES = 30

export function readCells({ cells }: Notebook): Content {
  return {
    unit: 'cell',
    count: cells.length,
    section(number, { alone }) {
      const cell = cells[number - 1]
      if (!cell) throw new RangeError(`There is no cell ${number}`)
      const outputs = cell.outputs.flatMap(outputLines)
      return {
        heading: headingOf(cell, number),
        lines: [
          ...(cell.source === '' ? [remark('Empty')] : linesOf(cell.source)),
          ...Object.values(cell.attachments ?? {}).flatMap((bundle) => pictureIn(bundle, 'Attachment') ?? []),
          ...(alone ? outputs : shortened(outputs, number)),
        ],
      }
    },
  }
}

function headingOf({ cell_type, id, execution_count }: Cell, number: number): string {
  const run = cell_type === 'code' && (execution_count ? `run as In [${execution_count}]` : 'not run')
  return `Cell ${number} (${[cell_type, id && `id ${id}`, run].filter(Boolean).join(', ')})`
}

function outputLines({ output_type, name, text, data = {}, ename, evalue, traceback }: Output): Line[] {
  if (output_type === 'stream')
    return [remark(name === 'stderr' ? 'Output on stderr' : 'Output'), ...printed(text ?? '')]
  if (output_type === 'error') {
    const trace = stripVTControlCharacters((traceback ?? []).join('\n'))
    const told = trace.includes(ename ?? '') && trace.includes(evalue ?? '')
    return [remark('Error'), ...printed(told ? trace : `${trace}\n${ename}: ${evalue}`.trimStart())]
  }
  const picture = pictureIn(data, 'Output')
  if (picture) return [picture]
  // Rich outputs often have no more plain text than the name of their class.
  const types = TEXT_TYPES.filter((type) => type in data)
  const type =
    types.find((each) => !/^<[\w.]+ object>$/.test(Text.safeParse(data[each]).data ?? '')) ?? types[0]
  if (!type) return [remark(`Output of type ${Object.keys(data).join(', ')}, which cannot be shown`)]
  return [remark('Output'), ...printed(Text.safeParse(data[type]).data ?? JSON.stringify(data[type]))]
}

function pictureIn(bundle: Record<string, unknown>, label: string): Line | undefined {
  const data = Text.safeParse(bundle[IMAGE_TYPES.find((type) => type in bundle) ?? '']).data
  if (!data) return undefined
  return {
    ...remark(`${label}: an image`),
    picture: async () => (await fitImage(Buffer.from(data, 'base64'))).image,
  }
}

/** As a terminal leaves it: without colours, and a progress bar in its last state. */
function printed(text: string): Line[] {
  return stripVTControlCharacters(text)
    .trimEnd()
    .split('\n')
    .map((line) => ({
      text:
        line
          .split('\r')
          .findLast(Boolean)
          ?.replace(/[^\P{Cc}\t]/gu, '') ?? '',
    }))
}

function shortened(lines: Line[], number: number): Line[] {
  if (lines.length <= 3 * KEPT_LINES) return lines
  const middle = lines.slice(KEPT_LINES, -KEPT_LINES)
  return [
    ...lines.slice(0, KEPT_LINES),
    remark(
      `${counted(middle.length, 'line')} of output left out. Use pages="${number}" for all of this cell.`,
    ),
    ...lines.slice(-KEPT_LINES),
  ]
}
