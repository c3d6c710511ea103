import { refusal } from '../refusal'

export type GlobPart =
  | { type: 'text'; text: string }
  /** One character of a name, within these ranges of code points or, if negated, outside them. */
  | { type: 'class'; ranges: [number, number][]; negated: boolean }
  /** Any part of a name, any number of whole folders, and all that is left of the path. */
  | { type: 'star' | 'folders' | 'rest' }
  | { type: 'choice'; options: GlobPart[][] }

/** An escape, a class, `**` as a whole segment, a star, `@(`, or any one character. */
const TOKEN = /\\.|\[[!^]?\]?(?:\\.|[^\]\\/])*\]|(?<![^/{,(|])\*\*(?:\/|(?![^,})|]))|\*|@\(|./gsu
const UNSUPPORTED = /(?<!\\)[!+?]\([^)]*\)|(?<!\\)\{\w+\.\.[\w.]+\}|\[:\w+:\]/

interface Bracket {
  close: string
  separator: string
  /** With fewer options, the brackets are part of a name, as in `app/(auth)/page.tsx`. */
  fewest: number
}

const BRACKETS = new Map<string, Bracket>([
  ['{', { close: '}', separator: ',', fewest: 2 }],
  ['(', { close: ')', separator: '|', fewest: 2 }],
  ['@(', { close: ')', separator: '|', fewest: 1 }],
])

export function parseGlob(pattern: string): GlobPart[] {
  const unsupported = UNSUPPORTED.exec(pattern)?.[0]
  if (unsupported) {
    throw refusal(
      `A pattern cannot use ${unsupported}. Use *, **, ?, [0-9] and {a,b}, and a backslash before a plain bracket.`,
    )
  }
  return parseOptions((pattern.match(TOKEN) ?? []).reverse()).flat()
}

/** Takes tokens from the end of the list, up to the closing bracket, which it leaves. */
function parseOptions(tokens: string[], within?: Bracket): GlobPart[][] {
  let parts: GlobPart[] = []
  const options = [parts]
  while (tokens.length > 0 && tokens.at(-1) !== within?.close) {
    const token = tokens.pop() ?? ''
    const bracket = BRACKETS.get(token)
    if (token === within?.separator) options.push((parts = []))
    else parts.push(...(bracket ? parseGroup(token, bracket, tokens) : [partOf(token)]))
  }
  return options
}

function parseGroup(open: string, bracket: Bracket, tokens: string[]): GlobPart[] {
  const options = parseOptions(tokens, bracket)
  const close = tokens.pop()
  if (close && options.length >= bracket.fewest) return [{ type: 'choice', options }]
  const inner = options.flatMap((parts, index) => [plain(index === 0 ? open : bracket.separator), ...parts])
  return [...inner, plain(close ?? '')]
}

function partOf(token: string): GlobPart {
  if (token === '?') return { type: 'class', ranges: [], negated: true }
  if (token === '*') return { type: 'star' }
  if (token === '**/') return { type: 'folders' }
  if (token === '**') return { type: 'rest' }
  // Square brackets may be part of a name too, as in `app/[id]/page.tsx`.
  if (/^\[./s.test(token)) return { type: 'choice', options: [[classOf(token)], [plain(token)]] }
  return plain(token)
}

function classOf(token: string): GlobPart {
  const negated = /^\[[!^]/.test(token)
  const members = token.slice(negated ? 2 : 1, -1).matchAll(/\\?(.)(?:-\\?(.))?/gsu)
  const ranges = [...members].map(([, from = '', to = from]): [number, number] => [
    from.codePointAt(0) ?? 0,
    to.codePointAt(0) ?? 0,
  ])
  return { type: 'class', ranges, negated }
}

function plain(token: string): GlobPart {
  return { type: 'text', text: token.replace(/\\(.)/gsu, '$1') }
}
