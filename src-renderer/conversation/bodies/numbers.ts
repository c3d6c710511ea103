/** As a spreadsheet shows one: grouped, signed or in brackets, with a currency or a percent sign. */
const NUMBER = /^[-+−(]?\p{Sc}?\s?[-−]?\d[\d.,'’\s]*(?:e[-+]?\d+\s?)?[%\p{Sc}]?\)?$/iu
const DOTTED_DATE = /^\d\d?\.\d\d?\.(?:\d\d){1,2}$/

/** Most of its filled cells decide, since a heading or an "n/a" may be among them. */
export function isNumberColumn(cells: string[]): boolean {
  const filled = cells.map((cell) => cell.trim()).filter(Boolean)
  const numbers = filled.filter((cell) => NUMBER.test(cell) && !DOTTED_DATE.test(cell))
  return numbers.length > filled.length / 2
}
