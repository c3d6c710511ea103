import { MB } from '../../workspace/file-state'
import { type Entry, isAbsoluteAnywhere, leadsOutside, PACKAGE_LIMITS, quoted, refusal } from './entry'

/** Names on the way to where a link leads, those of further links included. */
const MAX_STEPS = 128
const NOT_ON_WINDOWS = /[<>:"|?*]|[. ]$|~\d|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i

export type FileEntry = Extract<Entry, { kind: 'file' }>

/** What to write. It has no link, so no write can be led anywhere else. */
export interface Layout {
  /** Parents first. */
  folders: string[]
  files: FileEntry[]
  notes: string[]
}

interface Node {
  entry: Entry
  parent?: Node
  /** By the name as a disk that ignores case sees it. */
  children: Map<string, Node>
}

const folded = (name: string): string => name.normalize('NFC').toUpperCase().toLowerCase()

/** Decides without input or output. A link within the package becomes a copy of what it leads to. */
export function layoutOf(entries: Entry[], platform = process.platform): Layout {
  const layout: Layout = { folders: [], files: [], notes: [] }
  let [bytes, count] = [0, 0]

  function place(node: Node, path: string, above: Node[]): void {
    requireWithinLimits(bytes, ++count, above.length)
    const real = follow(node, { steps: 0 })
    if (!real || above.includes(real)) {
      const why = real ? 'a folder above itself' : 'nothing in the package'
      return void layout.notes.push(`The link ${quoted(path)} leads to ${why}, and is left out.`)
    }
    const { entry } = real
    if (entry.kind === 'special')
      throw refusal(`${quoted(path)} is a device, a pipe or a socket. Take it out of the package.`)
    if (entry.kind === 'file') {
      requireWithinLimits((bytes += entry.bytes), count, 0)
      return void layout.files.push({ ...entry, path })
    }
    if (entry.kind === 'submodule') layout.notes.push(`${quoted(path)} is a git submodule, and stays empty.`)
    layout.folders.push(path)
    for (const [key, child] of real.children) {
      const name = child.entry.path.split('/').at(-1) ?? key
      place(child, `${path}/${name}`, [...above, real])
    }
  }

  const root = treeOf(entries, platform)
  for (const child of root.children.values()) place(child, child.entry.path, [root])
  return layout
}

function requireWithinLimits(bytes: number, files: number, depth: number): void {
  const most = PACKAGE_LIMITS
  if (bytes <= most.bytes && files <= most.files && depth <= most.depth) return
  throw refusal(
    `The package is too large. The limit is ${most.bytes / MB} MB in ${most.files.toLocaleString('en')} files and folders, ${most.depth} levels deep. Take out what it does not need.`,
  )
}

function treeOf(entries: Entry[], platform: NodeJS.Platform): Node {
  const root: Node = { entry: { path: '', kind: 'folder' }, children: new Map() }
  let count = 0
  for (const listed of entries) {
    const names = listed.path.split('/')
    let parent = root
    for (const [index, name] of names.entries()) {
      const path = names.slice(0, index + 1).join('/')
      if (/[\0-\x1f\x7f\\]/.test(name) || (platform === 'win32' && NOT_ON_WINDOWS.test(name)))
        throw refusal(`${quoted(path)} is a name that not every system can hold. Rename it.`)
      const entry: Entry = path === listed.path ? listed : { path, kind: 'folder' }
      const known = parent.children.get(folded(name))
      if (known) requireSameFolder(known.entry, entry, listed)
      else requireWithinLimits(0, ++count, index)
      const node = known ?? { entry, parent, children: new Map() }
      parent.children.set(folded(name), node)
      parent = node
    }
  }
  return root
}

function requireSameFolder(known: Entry, entry: Entry, listed: Entry): void {
  if (known.path !== entry.path)
    throw refusal(
      `${quoted(known.path)} and ${quoted(entry.path)} are one name where case is ignored, as on macOS and Windows. Rename one.`,
    )
  if (known.kind === 'link' && entry !== listed) throw leadsOutside(listed.path)
  if (known.kind !== 'folder' || entry.kind !== 'folder')
    throw refusal(`The package has ${quoted(entry.path)} twice. Pack it again.`)
}

/** As the system would: `..` after a link starts from where that link leads. Undefined for a dead end. */
function follow(node: Node, budget: { steps: number }): Node | undefined {
  const { entry } = node
  if (entry.kind !== 'link') return node
  if (isAbsoluteAnywhere(entry.target)) throw leadsOutside(entry.path, entry.target)
  const names = entry.target.split(/[\\/]/, MAX_STEPS + 1)
  if ((budget.steps += names.length) > MAX_STEPS)
    throw refusal(`The link ${quoted(entry.path)} leads into a loop of links. Take it out of the package.`)
  let at = node.parent
  let isDeadEnd = false
  // How far the path has gone on below a name that does not exist.
  let astray = 0
  for (const name of names.filter((each) => each !== '' && each !== '.')) {
    isDeadEnd ||= at?.entry.kind === 'file'
    if (name === '..') {
      if (astray > 0) astray--
      else at = at?.parent
      if (!at) throw leadsOutside(entry.path, entry.target)
      continue
    }
    const child = astray > 0 ? undefined : at?.children.get(folded(name))
    const next = child && follow(child, budget)
    if (next) at = next
    else [astray, isDeadEnd] = [astray + 1, true]
  }
  return isDeadEnd ? undefined : at
}
