import type { OpenFile } from './store'

const MAX_LENGTH = 1024
/** `:6`, `:6:2`, `:6-9`, `#L6`, `#L6-L9`, `#L6C2-L9C4`, and a compiler's `(6,2)`. */
const LINES =
  /(?::L?(\d{1,9})(?::\d+)?(?:[-–]L?(\d{1,9})(?::\d+)?)?|#L(\d{1,9})(?:C\d+)?(?:-L?(\d{1,9})(?:C\d+)?)?|\((\d{1,9}),\s?\d+\))$/
const CLOSING = /[.,;:!?)\]}"'`’”>*]$/

/** Splits `path:line` as people, models and compilers write it. */
export function parsePlace(text: string): OpenFile {
  const match = LINES.exec(text)
  if (!match) return { path: text }
  const line = Math.max(1, Number(match[1] ?? match[3] ?? match[5]))
  const endLine = Number(match[2] ?? match[4])
  return { path: text.slice(0, match.index), line, ...(endLine > line && { endLine }) }
}

/** What a piece of a text may mean, the likeliest first. Only the disk can tell whether `a (1)` ends in punctuation. */
export function placesIn(text: string): OpenFile[] {
  const whole = withoutScheme(text.trim())
  if (whole.length > MAX_LENGTH || /[\0\n]|^[a-z][\w+.-]+:\/\//i.test(whole)) return []
  let bare = whole
  while (CLOSING.test(bare) && !LINES.test(bare)) bare = bare.slice(0, -1)
  const unopened = bare.replace(/^[@([{"'`‘“<*]+/, '')
  const places = [whole, bare, unopened, unopened.replaceAll('\\ ', ' ')].map(parsePlace)
  return places.filter(
    ({ path }, at) => /[^./\\]/.test(path) && places.findIndex((other) => other.path === path) === at,
  )
}

function withoutScheme(text: string): string {
  return text.replace(/^file:\/\/(\/(?=[a-z]:)|(?=\/))/i, '')
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0))
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}
