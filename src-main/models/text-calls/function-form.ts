import { CLOSE, endsWithin, isCallable, skipSpace, TEXT } from './reading'
import type { Ending, Reading, Rules } from './reading'

const PARAMETER = '<parameter='
const END_PARAMETER = '</parameter>'
const END_FUNCTION = '</function>'
const HEAD = /^<function=["']?([\w.-]{1,100})["']?>/
const PARTIAL_HEAD = /^<function=["']?[\w.-]{0,100}["']?$/
const KEY = /^<parameter=["']?([^<>"'\n]*)["']?>/
const MARK = /<function=[^<>\n]*>\s*<parameter=|<\/function>|<\/parameter>/g
/** A value that is not closed is followed to the end of the text, so their number needs a limit. */
const MAX_PARAMETERS = 100
const AFTER_VALUE = [PARAMETER, END_FUNCTION, CLOSE]

/** A value may hold any tag, and whole calls too. Only a closing tag that the call goes on from ends it. */
function valueEnd(text: string, ending: Ending): number | undefined {
  let depth = 0
  let likely: number | undefined
  for (const { 0: mark, index } of text.matchAll(MARK)) {
    if (mark === END_FUNCTION) {
      depth = Math.max(0, depth - 1)
      likely ??= index
    } else if (mark === END_PARAMETER) {
      const next = skipSpace(text, index + mark.length)
      const isLast = ending === 'whole' && endsWithin(text, next, END_FUNCTION)
      if (!isLast && !AFTER_VALUE.some((tag) => text.startsWith(tag, next))) continue
      if (depth === 0) return index
      likely ??= index
    } else {
      depth++
    }
  }
  return ending === 'whole' ? likely : undefined
}

/** The arguments as JSON, and where they end. Undefined while they are incomplete. */
function readArguments(text: string, start: number, ending: Ending): [string, number] | undefined {
  if (text.startsWith('{', start)) {
    const end = /\}\s*(?=<\/function>)/.exec(text)
    return end ? [text.slice(start, end.index + 1), end.index + end[0].length] : undefined
  }
  const values = new Map<string, string>()
  let at = start
  for (let count = 0; count < MAX_PARAMETERS; count++) {
    const key = KEY.exec(text.slice(at))
    if (!key) break
    at += key[0].length
    const length = valueEnd(text.slice(at), ending)
    if (length === undefined) return undefined
    const value = text.slice(at, at + length)
    const lineBreak = value.startsWith('\r\n') ? /^\r\n|\r?\n$/g : /^\n|\n$/g
    values.set(key[1]?.trim() ?? '', value.replace(lineBreak, ''))
    at += length
    if (text.startsWith(END_PARAMETER, at)) at = skipSpace(text, at + END_PARAMETER.length)
  }
  const isOver =
    [END_FUNCTION, CLOSE].some((tag) => text.startsWith(tag, at)) ||
    (ending === 'whole' && endsWithin(text, at, END_FUNCTION))
  return isOver ? [JSON.stringify(Object.fromEntries(values)), at] : undefined
}

/** Reads Qwen's form, from its `<function=`. */
export function readFunctionForm(text: string, ending: Ending, rules: Rules, isWrapped: boolean): Reading {
  const [head, name = ''] = HEAD.exec(text) ?? []
  if (!head) return ending === 'open' && PARTIAL_HEAD.test(text) ? { type: 'undecided' } : TEXT
  if (!isCallable(name, rules)) return TEXT

  const start = skipSpace(text, head.length)
  if (![...AFTER_VALUE, '{'].some((tag) => text.startsWith(tag, start))) {
    if (!endsWithin(text, start, ...AFTER_VALUE)) return TEXT
    if (ending === 'open') return { type: 'undecided' }
    if (ending === 'whole' && !isWrapped) return TEXT
  }

  const read = readArguments(text, start, ending)
  if (!read) {
    if (ending === 'open') return { type: 'undecided', name }
    const call = { name, arguments: text, ...(ending === 'cut' && { cut_off: true as const }) }
    return { type: 'calls', pieces: [call], length: text.length }
  }

  const [json, end] = read
  const closed = text.startsWith(CLOSE, end) ? end : Math.min(text.length, end + END_FUNCTION.length)
  // Models leave out the wrapper's opening tag and still close it.
  const next = skipSpace(text, closed)
  const mayClose = endsWithin(text, next, CLOSE)
  if (mayClose && ending === 'open') return { type: 'undecided', name }
  const length = mayClose ? text.length : text.startsWith(CLOSE, next) ? next + CLOSE.length : closed
  return { type: 'calls', pieces: [{ name, arguments: json }], length }
}
