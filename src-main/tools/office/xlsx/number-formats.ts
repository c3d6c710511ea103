import { dateFromSerial, format, getFormatDateInfo, getFormatFromId, isValidFormat } from 'numfmt'
import { type Cell, plainNumber } from '../grid'
import { walkXml } from '../xml'

/** From the start of the 1900 date system to that of 1904. */
export const DAYS_TO_1904 = 1462
const LAST_DAY = 2_958_465

export interface NumberFormat {
  pattern: string
  kind: 'general' | 'number' | 'date' | 'time'
}

export const GENERAL: NumberFormat = { pattern: 'General', kind: 'general' }

/** The number format of each cell style, by the style's index. */
export function readNumberFormats(stylesXml: string): NumberFormat[] {
  const custom = new Map<number, string | undefined>()
  const ids: number[] = []
  let section = ''
  walkXml(stylesXml, {
    open(name, { numFmtId = '0', formatCode }) {
      if (name === 'numFmts' || name === 'cellXfs') section = name
      else if (name === 'numFmt' && section === 'numFmts') custom.set(Number(numFmtId), formatCode)
      else if (name === 'xf' && section === 'cellXfs') ids.push(Number(numFmtId))
    },
    close(name) {
      if (name === section) section = ''
    },
  })
  return ids.map((id) => describe(custom.get(id) ?? builtIn(id)))
}

export function numberCell(
  column: number,
  value: number,
  { pattern, kind }: NumberFormat,
  from1904: boolean,
): Cell {
  if ((kind === 'date' || kind === 'time') && value >= 0 && value < LAST_DAY) {
    const iso = isoOf(value + (from1904 ? DAYS_TO_1904 : 0))
    const text = value < 1 && (kind === 'time' || !from1904) ? iso.slice(11) : iso.replace('T00:00:00', '')
    return { column, type: 'date', value: text, text }
  }
  const shown = kind === 'number' ? format(pattern, value, { throws: false, nbsp: false }).trim() : ''
  return { column, type: 'number', value, text: shown || plainNumber(value) }
}

/** The ids that East Asian editions give to their dates have no pattern in the file. */
function builtIn(id: number): string {
  return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'yyyy-mm-dd' : getFormatFromId(id)
}

function describe(pattern: string | undefined): NumberFormat {
  if (!pattern || /^general$/i.test(pattern) || !isValidFormat(pattern)) return GENERAL
  if (pattern === '@') return { pattern, kind: 'general' }
  const { type } = getFormatDateInfo(pattern)
  const isDuration = /\[(h+|m+|s+)\]/i.test(pattern)
  return { pattern, kind: type === 'none' || isDuration ? 'number' : type === 'time' ? 'time' : 'date' }
}

function isoOf(serial: number): string {
  const [year, month, day, ...time] = dateFromSerial(serial).map((part) => String(part).padStart(2, '0'))
  return `${year}-${month}-${day}T${time.join(':')}`
}
