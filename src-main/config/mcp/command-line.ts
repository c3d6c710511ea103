const WORD = /(?:"[^"]*"|'[^']*'|\\ |[^\s"'])+|["']/g
const PART = /"([^"]*)"|'([^']*)'|\\( )/g
const OPERATOR = /^(&&?|\|\|?|;|\d?>.*|<)$/

/** A backslash is no escape but before a space or a line's end, since Windows parts its paths with it. */
export function splitCommand(line: string): { words: string[] } | { problem: string } {
  const written: string[] = line.replace(/\\\r?\n/g, ' ').match(WORD) ?? []
  if (written.some((word) => word === '"' || word === "'")) return { problem: 'A quote is not closed' }
  const operator = written.find((word) => OPERATOR.test(word))
  if (operator)
    return { problem: `No shell reads this line, so ${operator} has no meaning. Write it as sh -c "…"` }
  return { words: written.map((word) => word.replace(PART, '$1$2$3')) }
}

/** The line that `splitCommand` turns into these words. */
export function joinCommand(words: readonly string[]): string {
  return words.map(quoted).join(' ')
}

function quoted(word: string): string {
  if (/^[^\s"']*[^\s"'\\]$/.test(word) && !OPERATOR.test(word)) return word
  // Quotes that close and open again keep a backslash from joining two lines.
  if (word.includes('"') && !/['\n]/.test(word)) return `'${word}'`
  return `"${word.replaceAll('"', `"'"'"`).replace(/\\(?=\r?\n)/g, '\\""')}"`
}
