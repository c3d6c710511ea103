import { isDeepStrictEqual } from 'node:util'
import {
  type Document,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  Pair,
  Scalar,
  visit,
  YAMLMap,
  YAMLSeq,
} from 'yaml'
import { YamlSource } from './yaml-source'

export interface YamlEdit {
  path: string[]
  /** Undefined removes the key. */
  value: string | number | boolean | string[] | undefined
}

/** Changes these values and no others. Comments, layout and anchors stay wherever that allows. */
export function editYaml(text: string, edits: YamlEdit[]): string {
  const direct = new YamlSource(text).document
  const expanded = expandAliases(new YamlSource(text).document)
  for (const edit of edits) {
    apply(direct, edit)
    apply(expanded, edit)
  }
  // Through an anchor, a direct edit can change other entries too, or fail to remove what is inherited.
  const wanted: unknown = expanded.toJS()
  const sound = aliasesResolve(direct) && isDeepStrictEqual(direct.toJS(), wanted)
  const printed = (sound ? direct : expanded).toString({
    indent: /^( +)[^\s#-]/m.exec(text)?.[1]?.length ?? 2,
    indentSeq: !/^( *)[^\s#-].*:\n\1- /m.test(text),
    lineWidth: 0,
    flowCollectionPadding: false,
  })
  const spaced = restoreSpacing(printed, text)
  const check = new YamlSource(spaced).document
  return check.errors.length === 0 && isDeepStrictEqual(check.toJS(), wanted) ? spaced : printed
}

function apply(document: Document, { path, value }: YamlEdit): void {
  let map = (document.contents = asMap(document.contents))
  for (const step of path.slice(0, -1)) {
    const child = asMap(map.get(step, true))
    put(map, step, child)
    map = child
  }
  const key = path.at(-1) ?? ''
  if (value === undefined) return remove(map, key)
  const old = map.get(key, true)
  if (Array.isArray(value) && isSeq(old)) return setItems(old, value)
  put(map, key, inheritComments(toNode(value), old))
}

/** The list keeps its style, and each item that stays keeps its comments. */
function setItems(list: YAMLSeq, values: string[]): void {
  const unused = [...list.items]
  list.items = values.map((value) => {
    const at = unused.findIndex((item) => isScalar(item) && item.value === value)
    return at < 0 ? toNode(value) : unused.splice(at, 1)[0]
  })
}

function put(map: YAMLMap, key: string, node: Node): void {
  // An empty map is written as {}, which is no style to carry on in.
  if (map.items.length === 0) map.flow = false
  const pair = map.items.find((item) => isScalar(item.key) && item.key.value === key)
  if (pair) pair.value = node
  else map.items.push(new Pair(new Scalar(key), node))
}

function asMap(node: unknown): YAMLMap {
  return isMap(node) ? node : inheritComments(new YAMLMap(), node)
}

function toNode(value: string | number | boolean | string[]): Node {
  // Inside brackets, the printer leaves a text of several lines bare, and that may be read as a key.
  if (typeof value === 'string' && value.includes('\n'))
    return Object.assign(new Scalar(value), { type: Scalar.QUOTE_DOUBLE })
  if (!Array.isArray(value)) return new Scalar(String(value))
  return Object.assign(new YAMLSeq(), { flow: true, items: value.map(toNode) })
}

function inheritComments<Heir extends Node>(heir: Heir, old: unknown): Heir {
  if (!isNode(old)) return heir
  if (isMap(heir) && !isMap(old)) heir.commentBefore = joinComments(old.commentBefore, old.comment)
  else Object.assign(heir, { commentBefore: old.commentBefore, comment: old.comment })
  return heir
}

/** Comments above and below the key may be about anything, so they stay. */
function remove(map: YAMLMap, name: string): void {
  const index = map.items.findIndex(({ key }) => isScalar(key) && key.value === name)
  if (index < 0) return
  const [{ key, value } = {}] = map.items.splice(index, 1)
  const around = joinComments(
    isNode(key) ? key.commentBefore : null,
    isCollection(value) ? value.comment : null,
  )
  const next = map.items[index]?.key
  if (isNode(next)) next.commentBefore = joinComments(around, next.commentBefore)
  else map.comment = joinComments(around, map.comment)
}

function joinComments(...comments: (string | null | undefined)[]): string | undefined {
  return comments.filter(Boolean).join('\n') || undefined
}

function aliasesResolve(document: Document): boolean {
  let resolve = true
  visit(document, { Alias: (_key, alias) => void (resolve &&= alias.resolve(document) !== undefined) })
  return resolve
}

/** Writes out each alias and `<<` merge in full. */
function expandAliases(document: Document): Document {
  visit(document, {
    Alias: (_key, alias) =>
      inheritComments(document.createNode(alias.toJS(document), { aliasDuplicateObjects: false }), alias),
  })
  visit(document, {
    Map: (_key, map) => {
      const merged: unknown = map.get('<<', true)
      if (!isCollection(merged)) return
      remove(map, '<<')
      const inherited = (isMap(merged) ? [merged] : merged.items).filter(isMap).flatMap(({ items }) => items)
      for (const pair of inherited) if (!map.has(pair.key)) map.items.push(pair)
    },
  })
  return document
}

/** The printer evens out spacing. Lines that differ in nothing else go back to how the user wrote them. */
function restoreSpacing(printed: string, original: string): string {
  const essence = (line: string): string => line.replace(/^ +(?=- )|(?<=\S)\s+/g, '')
  const written = new Map<string, string[]>()
  for (const line of original.split('\n'))
    written.set(essence(line), [...(written.get(essence(line)) ?? []), line])
  return printed
    .split('\n')
    .map((line) => written.get(essence(line))?.shift() ?? line)
    .join('\n')
}
