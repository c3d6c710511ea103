import type { Image } from '@shared/messages'
import type { ToolDetails } from '@shared/tool-details'
import { headOf } from '../../workspace/lines'
import type { Row } from '../office/grid'

/** Fits the smallest result, with a heading. */
const MAX_PIECE_CHARACTERS = 1200
const CONTINUED = '↳'

export interface Line {
  text: string
  /** Made only if the line is shown. */
  picture?(): Promise<Image>
  /** The row of a sheet that the line shows. */
  row?: Row
  /** Loom's own words, which a search passes over. */
  remark?: boolean
  /** It stands for a part that cannot be read. */
  damaged?: boolean
}

/** A page, slide, sheet or cell. A Word document is one section. It has at least one line. */
export interface Section {
  heading?: string
  lines: Line[]
  /** The card for these of its lines. */
  details?(shown: Line[]): ToolDetails
}

export interface SectionOptions {
  /** Nothing else was asked for, so nothing needs to be shortened. */
  alone?: boolean
  /** Spares the look for pictures. */
  textOnly?: boolean
}

/** What every kind of document is read as. */
export interface Content {
  unit: 'page' | 'slide' | 'sheet' | 'cell' | 'document'
  count: number
  /** Where sections have names. */
  names?: string[]
  /** From 1. */
  section(number: number, options: SectionOptions): Promise<Section> | Section
  close?(): Promise<void>
}

export function remark(text: string): Line {
  return { text: `[${text}]`, remark: true }
}

export function linesOf(text: string): Line[] {
  return text.split(/\r\n?|\n/).map((line) => ({ text: line }))
}

/** Without what a reader cannot see or type: a search for "10 kg" must find it with a no-break space. */
export function plainText(text: string): string {
  return text
    .replace(/[\u00a0\u2007\u202f]/g, ' ')
    .replace(/\u2011/g, '-')
    .replace(/[\0-\x08\x0b-\x1f\u00ad\u200b\ufeff]/g, '')
    .normalize()
}

/** A long line goes on in further lines, so that paging reaches all of it. */
export function piecesOf(line: Line): Line[] {
  const pieces: Line[] = []
  let rest = line.text
  do {
    let piece = headOf(rest, MAX_PIECE_CHARACTERS)
    const space = piece.lastIndexOf(' ')
    if (piece !== rest && space > MAX_PIECE_CHARACTERS / 2) piece = piece.slice(0, space)
    pieces.push(pieces.length === 0 ? { ...line, text: piece } : { text: CONTINUED + piece })
    rest = rest.slice(piece.length)
  } while (rest !== '')
  return pieces
}
