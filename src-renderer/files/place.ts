import { parsePlace } from '@shared/file-place'
import { pathOfLink } from '../ui/markdown/paths'
import type { OpenFile } from './store'

const MAX_LENGTH = 1024
const CLOSING = /[.,;:!?)\]}"'`’”>*]$/

/**
 * What a piece of a text may mean, the likeliest first. Only the disk can tell whether `a (1)` ends in punctuation.
 * `folder` is where the text's own file is.
 */
export function placesIn(text: string, folder?: string): OpenFile[] {
  const whole = withoutScheme(text.trim())
  if (whole.length > MAX_LENGTH || /[\0\n]|^[a-z][\w+.-]+:\/\//i.test(whole)) return []
  let bare = whole
  while (CLOSING.test(bare) && parsePlace(bare).line === undefined) bare = bare.slice(0, -1)
  const unopened = bare.replace(/^[@([{"'`‘“<*]+/, '')
  const written = [whole, bare, unopened, unopened.replaceAll('\\ ', ' ')]
    .map(parsePlace)
    .filter(({ path }) => /[^./\\]/.test(path))
  const nearby =
    folder === undefined ? [] : written.map((place) => ({ ...place, path: from(folder, place.path) }))
  const places = [...nearby, ...written]
  return places.filter(({ path }, at) => places.findIndex((other) => other.path === path) === at)
}

/** The path of a picture that a Markdown file in `folder` names. Undefined for an address. */
export function pictureAt(source: string, folder: string): string | undefined {
  const path = pathOfLink(source.replace(/\?.*/, ''))
  return path && from(folder, path)
}

/** As on a repository's pages, a slash at the start is the top of the workspace. */
function from(folder: string, path: string): string {
  return path.startsWith('/') ? `.${path}` : `./${folder}/${path}`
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
