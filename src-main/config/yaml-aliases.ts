import { type Alias, type Document, isAlias, isCollection, isNode, isPair, isScalar, type Node } from 'yaml'

const MAX_ALIASES = 1000
/** In characters, where each value counts as a few more. */
const MAX_REPEATED = 1_000_000
const NODE_SIZE = 20

export interface Aliases {
  targets: Map<Alias, Node>
  faults: { alias: Alias; message: string }[]
}

/** Resolves every alias in one pass, and measures what they repeat without repeating it. */
export function aliasesOf(document: Document): Aliases {
  const found: Aliases = { targets: new Map(), faults: [] }
  const anchors = new Map<string, Node>()
  const sizes = new Map<Node, number>()
  let repeated = 0
  let isTooMuch = false

  function follow(alias: Alias): number {
    const refuse = (message: string): number => {
      found.faults.push({ alias, message })
      return 0
    }
    const target = anchors.get(alias.source)
    if (!target)
      return refuse(
        `No anchor &${alias.source} comes before this. Put quotes around a value that starts with *`,
      )
    const size = sizes.get(target)
    if (size === undefined) return refuse(`*${alias.source} is inside what it stands for. Move it out`)
    if (isTooMuch) return 0
    found.targets.set(alias, target)
    repeated += size
    isTooMuch = repeated > MAX_REPEATED || found.targets.size > MAX_ALIASES
    return isTooMuch ? refuse('The aliases repeat too much: over 1 MB, or over 1,000 times. Use fewer') : size
  }

  function measure(node: unknown): number {
    if (isPair(node)) return measure(node.key) + measure(node.value)
    if (isAlias(node)) return follow(node)
    if (!isNode(node)) return 0
    if (node.anchor) anchors.set(node.anchor, node)
    let size = NODE_SIZE + (isScalar(node) ? String(node.source).length : 0)
    if (isCollection(node)) for (const item of node.items) size += measure(item)
    if (node.anchor) sizes.set(node, size)
    return size
  }

  measure(document.contents)
  return found
}
