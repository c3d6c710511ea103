import { CODE, mentionsIn } from '../workspace/mentions'

/** "$100" and "$1.50" are prices. */
const PLACEHOLDER = /(\\?)\$(?:ARGUMENTS\[(\d+)\]|ARGUMENTS(?![A-Z_])|(\d)(?!\w|[.,]\d))/g
/** It has `$0` and `$1` of its own. */
const AWK = /\bawk\b[^'\n]{0,80}'[^']{0,2000}'/g
const SHELL = /^```![ \t]*\n(?<block>[^]*?)\n```|(?<![\w`])!`(?<line>[^`\n]+)`/
const SHELL_OR_CODE = new RegExp(`${SHELL.source}|${CODE.source}`, 'gm')
/** A quote counts only around a whole word, so that "don't" and "C:\temp" stay as they are. */
const WORD = /"([^"]{0,10000})"(?=\s|$)|'([^']{0,10000})'(?=\s|$)|\S+/g

export interface Filled {
  text: string
  /** What the template's `@path`s name. */
  paths: string[]
  /** The commands whose output the template wants. */
  commands: string[]
}

/** One pass over the template alone, so that nothing in the arguments is expanded. `most` bounds the text's length. */
export function fillTemplate(template: string, args: string, most = Infinity): Filled | undefined {
  const words = [...args.matchAll(WORD)].map(([word, double, single]) => double ?? single ?? word)
  const placeholders = [...template.replace(AWK, '').matchAll(PLACEHOLDER)].filter(([, escape]) => !escape)
  if (template.length + placeholders.length * args.length > most) return undefined
  const numbers = new Set(placeholders.flatMap(([, , , digit]) => (digit ? [Number(digit)] : [])))
  const first = numbers.has(0) || placeholders.some(([, , index]) => index) ? 0 : 1
  const unused = new Set(words.keys())

  /** With no `$1` to `$4` before it, "$5" is more likely a price than a missing argument. */
  const isCounted = (number: number): boolean =>
    number <= first || (numbers.has(number - 1) && isCounted(number - 1))

  function fill(text: string, isCode: boolean): string {
    const pattern = new RegExp(`${AWK.source}|${PLACEHOLDER.source}`, 'g')
    return text.replace(pattern, (whole, escape?: string, index?: string, digit?: string) => {
      if (escape === undefined) return whole
      if (escape) return whole.slice(1)
      if (!index && !digit) {
        unused.clear()
        return args
      }
      const at = index ? Number(index) : Number(digit) - first
      unused.delete(at)
      return words[at] ?? (digit && (isCode || !isCounted(Number(digit))) ? whole : '')
    })
  }

  const commands: string[] = []
  let text = ''
  let end = 0
  for (const { 0: whole, index, groups } of template.matchAll(SHELL_OR_CODE)) {
    const command = groups?.block ?? groups?.line
    if (command !== undefined) commands.push(fill(command, true))
    text += fill(template.slice(end, index), false)
    text += command === undefined ? fill(whole, true) : `[the output of command ${commands.length}]`
    end = index + whole.length
  }
  text += fill(template.slice(end), false)
  const paths = mentionsIn(template).map((path) => fill(path, false))
  return { text: unused.size > 0 ? `${text}\n\nARGUMENTS: ${args}` : text, paths, commands }
}
