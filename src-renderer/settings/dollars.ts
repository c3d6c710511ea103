/** A sum as people type it. Undefined for an empty field. A comma counts as the point only where it cannot mean thousands. */
export function readDollars(typed: string, what: string): number | undefined {
  if (typed.trim() === '') return undefined
  const text = typed.replace(/^\s*\$|\$\s*$/, '').trim()
  const number = /^(0,\d+|\d+,\d\d?)$/.test(text) ? text.replace(',', '.') : text
  if (/^(\d{1,9}\.?\d*|\.\d+)(e-\d+)?$/.test(number)) return Number(number)
  throw new Error(`${what} is a number of US dollars, such as 2.50.`)
}
