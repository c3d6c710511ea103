const WORD = /(?:'[^']*'|"[^"$`\\]*"|@\{[\w-]*\}|[^\s'"$`\\|&;<>(){}*?[\]])+/g
const QUOTED = /'([^']*)'|"([^"]*)"/g

/** The words of a command line that has quotes at most. Undefined where a shell would do more with it than split it. */
export function splitWords(line: string): string[] | undefined {
  const words = line.match(WORD) ?? []
  const isPlain = /^[ \t]*$/.test(line.trim().replace(WORD, '')) && !words.some((word) => /^[#~]/.test(word))
  return isPlain ? words.map((word) => word.replace(QUOTED, '$1$2')) : undefined
}
