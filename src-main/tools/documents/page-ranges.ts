import { counted } from '@shared/words'
import { cutLine } from '../../workspace/lines'
import { refusal } from '../refusal'
import type { Content } from './content'

/** The numbers that `pages` names, in rising order. A range may run past the end, and a sheet may go by its name. */
export function selectSections(
  pages: string,
  { unit, count, names = [] }: Pick<Content, 'unit' | 'count' | 'names'>,
): number[] {
  const all = Array.from({ length: count }, (_, index) => index + 1)
  const wanted = pages.trim().toLowerCase()
  const named = names.findIndex((name) => name.trim().toLowerCase() === wanted) + 1
  // A sheet may be called "2024", or even "2".
  if (named > 0 && !all.includes(Number(wanted))) return [named]
  if (unit === 'document' || ['', 'all'].includes(wanted)) return all

  const ranges = wanted.split(',').map((part) => {
    const [, first, dash, last] = /^\s*(\d+)\s*(?:([-–])\s*(\d*)\s*)?$/.exec(part) ?? []
    const range = { first: Number(first), last: dash ? Number(last || Infinity) : Number(first) }
    if (range.first > count) {
      throw refusal(`The file has only ${counted(count, unit)}, so there is no ${unit} ${range.first}.`)
    }
    if (range.first >= 1 && range.last >= range.first) return range
    const sheets = names.length > 0 ? `, or a sheet's name: ${cutLine(names.join(', '), 500)}` : ''
    throw refusal(`pages takes numbers from 1, such as "3", "1-5" or "1,4-6"${sheets}.`)
  })
  return all.filter((number) => ranges.some(({ first, last }) => number >= first && number <= last))
}

/** As `pages` takes them. */
export function asRanges(numbers: number[]): string {
  const parts = numbers.map((number, index) => {
    if (numbers[index - 1] !== number - 1) return `,${number}`
    return numbers[index + 1] === number + 1 ? '' : `-${number}`
  })
  return parts.join('').slice(1)
}
