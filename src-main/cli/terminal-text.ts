import { styleText } from 'node:util'
import { HIDDEN_CHARACTER } from '@shared/hidden-characters'
import { cutLine, flatten } from '../workspace/lines'

export type Style = 'dim' | 'bold' | 'red' | 'green' | 'yellow' | 'cyan'

/** Control characters, and those that reverse the direction of text, would let a model redraw the screen. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu

const HIDDEN = new RegExp(HIDDEN_CHARACTER, 'gu')

const CELL_CHARS = 70

export function printable(text: string): string {
  return spelledOut(text, UNPRINTABLE)
}

/** For what the user is asked to judge, where a character that cannot be seen may change the meaning. */
export function revealed(text: string): string {
  return spelledOut(text, HIDDEN)
}

function spelledOut(text: string, characters: RegExp): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(characters, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`)
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, (space) => (space.includes('\n') ? ' ⏎ ' : space))
}

export function paint(stream: { isTTY?: boolean }, style: Style, text: string): string {
  return stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb' ? styleText(style, text) : text
}

/** Columns as wide as their longest cell. */
export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map(oneLine))
  const widths = cells[0]?.map((_, at) =>
    cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0),
  )
  const lines = cells.map((row) => row.map((cell, at) => cell.padEnd(widths?.[at] ?? 0)).join('  '))
  return lines.map((line) => `${line.trimEnd()}\n`).join('')
}

export function tableLines(rows: string[][]): string[] {
  return table(rows).split('\n').slice(0, -1)
}

export function timeOf(time: number): string {
  return new Date(time).toLocaleString('sv').slice(0, -3)
}

export function linesText(lines: readonly string[]): string {
  return lines.map((line) => `${oneLine(line)}\n`).join('')
}

export function cell(text: string): string {
  return cutLine(flatten(text), CELL_CHARS)
}
