import type { OfficePackage } from '../office/package'
import { type Attributes, damaged, walkXml } from '../office/xml'

const MAX_DEPTH = 500

/** Elements and attributes go by their local names. Of `id` and `r:id`, the second is kept. */
export interface Tag {
  name: string
  attributes: Attributes
  children: Tag[]
  /** What stands directly inside it. */
  text: string
}

/** Of a part that comes in several forms, only the first is kept. */
export function treeOf(xml: string): Tag {
  const root: Tag = { name: '', attributes: {}, children: [], text: '' }
  const open = [root]
  walkXml(xml, {
    open(name, given) {
      const attributes: Attributes = {}
      for (const [key, value] of Object.entries(given)) {
        if (key.includes(':')) attributes[key.slice(key.indexOf(':') + 1)] = value
        else attributes[key] ??= value
      }
      const [tag, parent] = [{ name, attributes, children: [], text: '' }, open.at(-1)]
      if (parent?.name !== 'AlternateContent' || parent.children.length === 0) parent?.children.push(tag)
      if (open.push(tag) > MAX_DEPTH) throw damaged('it is nested too deeply')
    },
    text(text) {
      const tag = open.at(-1)
      if (tag) tag.text += text
    },
    close: () => void open.pop(),
  })
  return root.children[0] ?? root
}

/** Follows the first child of each name. */
export function childAt(tag: Tag | undefined, ...path: string[]): Tag | undefined {
  return path.reduce((parent, name) => parent?.children.find((child) => child.name === name), tag)
}

export function valueAt(tag: Tag | undefined, ...path: string[]): string | undefined {
  return childAt(tag, ...path)?.attributes.val
}

/** At any depth, but not inside each other. */
export function findAll(tag: Tag | undefined, ...names: string[]): Tag[] {
  return (tag?.children ?? []).flatMap((child) =>
    names.includes(child.name) ? [child] : findAll(child, ...names),
  )
}

/** The parts of one type that a part refers to. */
export function relatedTrees(parts: OfficePackage, from: string, wanted: string): Tag[] {
  return parts
    .relationships(from)
    .filter(({ type, target, external }) => type === wanted && !external && parts.has(target))
    .map(({ target }) => treeOf(parts.text(target)))
}
