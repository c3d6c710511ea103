/** As a spreadsheet shows one: grouped, signed or in brackets, with a currency or a percent sign. */
const NUMBER = /^[-+−(]?\p{Sc}?\s?[-−]?\d[\d.,'’\s]*(?:e[-+]?\d+\s?)?[%\p{Sc}]?\)?$/iu
const DOTTED_DATE = /^\d\d?\.\d\d?\.(?:\d\d){1,2}$/

/** Empty cells aside, and one in five, such as "n/a". */
export function isNumberColumn(cells: string[]): boolean {
  const filled = cells.map((cell) => cell.trim()).filter(Boolean)
  const numbers = filled.filter((cell) => NUMBER.test(cell) && !DOTTED_DATE.test(cell))
  return numbers.length > 0 && numbers.length >= 0.8 * filled.length
}
