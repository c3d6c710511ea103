import { basename } from 'node:path'
import { codeBlock } from '@shared/code-block'
import type { PreviewPart } from '@shared/deliverables'
import { counted } from '@shared/words'
import type { SourceFile } from '../office/sheet/source'
import { type Limits, previewOf } from '../previews/preview'
import { refusal } from '../refusal'

/** Word opens no table of over 63 columns. */
const LIMITS: Limits = { characters: 1_000_000, cells: 50_000, rows: 50_000, columns: 60, sections: 500 }

/** The whole file as the Markdown that both exports start from. An export is never cut. */
export async function markdownOf(file: SourceFile): Promise<{ markdown: string; text_only: boolean }> {
  const { parts, truncated, text_only } = await previewOf(file, LIMITS)
  if (truncated) {
    const { characters, cells, columns, sections } = LIMITS
    const most = `${counted(characters, 'character')}, ${counted(cells, 'cell')}, ${columns} columns and ${sections} pages`
    throw refusal(`An export may have ${most}. Split the file, or open it in another program.`)
  }
  if (parts.length === 0) throw refusal('It is empty.')
  return { markdown: parts.map((part) => blockOf(part, file.name)).join('\n\n'), text_only }
}

function blockOf(part: PreviewPart, name: string): string {
  if (part.type === 'markdown') return part.text
  if (part.type === 'image') return `![${literal(basename(name))}](<./${encodeURIComponent(basename(name))}>)`
  const heading = part.caption && `## ${literal(part.caption)}\n\n`
  if (part.type === 'table') return heading + markdownTable(part.columns, part.rows)
  return heading + codeBlock(part.text.trimEnd())
}

export function markdownTable(columns: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`
  const cellOf = (text: string): string =>
    /^https?:\/\/[^\s<>|\\;]+$/.test(text) ? `<${text}>` : literal(text)
  return [columns.map(cellOf), columns.map(() => '---'), ...rows.map((row) => row.map(cellOf))]
    .map(line)
    .join('\n')
}

/** Nothing in it becomes a mark, a tag or a link. */
function literal(text: string): string {
  return text.replace(/[\\`*_[\]<>|~&#@:]|(?<=www)\./gi, '\\$&').replaceAll('\n', '<br>')
}
