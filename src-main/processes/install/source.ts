import { unescape } from 'node:querystring'
import { isAbsoluteAnywhere, plainPath, quoted, refusal } from './entry'

export interface Part {
  ref: string | null
  subfolder: string | null
}

export interface Remote extends Part {
  kind: 'git' | 'download'
  /** May be stored and shown. */
  url: string
  /** As it was given, with any login. */
  address: string
  /** From GitHub's /tree/: a ref and then a path. Only the repository knows where the one ends. */
  tree?: string
}

const FILE_NAME = /\.(zip|skill|tar|tar\.gz|tgz|ya?ml)$|\/skill\.md$/i
const SCHEME = /^([a-z][a-z\d+.-]*):\/\//i
const SCP_LIKE = /^(?:\w[\w.-]*@\w[\w.-]*|\w[\w.-]+):(?![:\\])./
const GITHUB_PAGE = /^\/([^/]+\/[^/]+)\/(?:tree|blob|commit|releases\/tag)\/(.+)$/
const SECRET_PARAMETER = /token|key|sig|secret|pass|auth|credential/i
const FORMS =
  'Name a folder, a .yaml file, a SKILL.md, an archive, a git URL, github.com/owner/repo or owner/repo.'

/** For any text that may quote a URL. */
export function withoutLogins(text: string): string {
  return text.replace(/(:\/\/)\S*@/g, '$1').replace(/^[^\s/@:]+:\S*@/, '')
}

/** Such a source is never looked for on GitHub. */
export function looksLocal(source: string): boolean {
  if (SCHEME.test(source) || (SCP_LIKE.test(source) && !isAbsoluteAnywhere(source))) return false
  const [path = ''] = source.split(/[#@]/)
  if (/^(www\.)?github\.com\//i.test(path)) return false
  return !/^[a-z\d][a-z\d-]*\/[\w.-]+\/?$/i.test(path) || FILE_NAME.test(path) || /\/\.+\/?$/.test(path)
}

type Reading = Part & { rest: string }

/** Each way to take `#ref`, `#ref:subfolder` or `@ref` off the end, the longest rest first. */
export function readingsOf(source: string): Reading[] {
  const whole = { rest: source, ref: null, subfolder: null }
  const hash = source.indexOf('#')
  if (hash >= 0) {
    const [ref, ...subfolder] = source.slice(hash + 1).split(':')
    return [whole, { rest: source.slice(0, hash), ref: ref || null, subfolder: subfolder.join(':') || null }]
  }
  // An @ in the host's part is a login, and one that starts a name belongs to that name.
  const host = /^([a-z][a-z\d+.-]*:\/\/[^/]*|[^/:]*:)?/i.exec(source)?.[0] ?? ''
  const marks = [...source.matchAll(/(?<=[^/])@(?!.*\.git\/?$)/g)].filter(({ index }) => index > host.length)
  const split = marks.map(({ index }) => ({
    ...whole,
    rest: source.slice(0, index),
    ref: source.slice(index + 1) || null,
  }))
  return [whole, ...split.reverse()]
}

/** Where no disk can tell, the ref starts at the first @: a tag may have one too. */
function splitPart(source: string): Reading {
  return readingsOf(source).reduce((_, shorter) => shorter)
}

/** What is given as a field wins over what the source says. */
export function partOf(given: Partial<Part>, inSource?: Part): Part {
  const ref = given.ref ?? inSource?.ref ?? null
  if (ref !== null && /^[-+/]|[\0- \x7f~^:?*[\\]|\.\.|@\{/.test(ref))
    throw refusal(`${quoted(ref)} is not the name of a branch, a tag or a commit. Check the ref.`)
  const asked = given.subfolder ?? inSource?.subfolder ?? ''
  if (asked.includes('\0'))
    throw refusal(`${quoted(asked)} is not the name of a folder. Check the subfolder.`)
  const subfolder = plainPath(asked.replaceAll('\\', '/'))
  if (subfolder === undefined)
    throw refusal(`The subfolder ${quoted(asked)} leads outside the source. Give a path from its top.`)
  // A skill's file stands for its folder.
  return { ref, subfolder: subfolder.replace(/(^|\/)skill\.md$/i, '') || null }
}

/** Of a source that does not look local. */
export function remoteOf(source: string, given: Partial<Part>): Remote {
  const unusable = (): Error => refusal(`${quoted(withoutLogins(source))} is no valid address. ${FORMS}`)
  if (/[\0-\x1f]/.test(source)) throw unusable()
  const scheme = SCHEME.exec(source)?.[1]
    ?.toLowerCase()
    .replace(/^git\+/, '')
  if (scheme === undefined && !SCP_LIKE.test(source))
    return remoteOf(`https://github.com/${source.replace(/^(www\.)?github\.com\//i, '')}`, given)
  if (scheme === undefined) {
    const { rest, ...part } = splitPart(source)
    // A login without a scheme, whose password would be taken for a path.
    if (/^[^/@]*:[^/]*@[^/]*(:|\.\w+\/)/.test(source)) throw unusable()
    return { kind: 'git', url: rest, address: rest, ...partOf(given, part) }
  }
  if (!['https', 'http', 'ssh', 'git', 'file'].includes(scheme))
    throw refusal(`Loom does not install from ${scheme}:// addresses. ${FORMS}`)
  const whole = source.replace(/^git\+/i, '')
  if (!URL.canParse(whole)) throw unusable()
  const isWeb = scheme.startsWith('http')
  const { hostname, pathname } = new URL(whole)
  if (hostname.startsWith('-')) throw unusable()
  const isGitHub = isWeb && /^(www\.)?github\.com$/.test(hostname)
  const page = isGitHub ? GITHUB_PAGE.exec(pathname) : null
  // A repository may have a name such as notes.skill.
  const isRepository = isGitHub && pathname.split('/').length <= 3
  const isFile = isWeb && !page && !isRepository && FILE_NAME.test(pathname)
  const { rest, ...part } = splitPart(whole)
  const url = new URL(page || isFile ? whole : rest)
  url.hash = ''
  if (page) {
    Object.assign(url, { pathname: page[1], search: '' })
    const tree = partOf({ subfolder: unescape(page[2] ?? '') }).subfolder ?? undefined
    return { kind: 'git', url: shown(url), address: url.href, tree, ...partOf(given) }
  }
  if (isWeb) url.pathname = url.pathname.replace(/\/+$/, '')
  const inSource = isFile && !whole.includes('#') ? undefined : part
  return { kind: isFile ? 'download' : 'git', url: shown(url), address: url.href, ...partOf(given, inSource) }
}

/** The user of an ssh address, mostly `git`, is no secret, and an update needs it. */
function shown(address: URL): string {
  const url = new URL(address)
  url.password = ''
  if (url.protocol !== 'ssh:') url.username = ''
  for (const name of [...url.searchParams.keys()])
    if (SECRET_PARAMETER.test(name)) url.searchParams.delete(name)
  return url.href
}
