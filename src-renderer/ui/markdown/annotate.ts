import type { ExtraProps } from 'react-markdown'
import { looksLikePath, pathOfLink, splitAtPaths } from './paths'

type Element = NonNullable<ExtraProps['node']>
type Child = Element['children'][number]

/** A rehype plugin. Each block takes its direction from its own words, and what may be a path gets `data-path`. */
export function annotate(): (root: { children: Child[] }) => void {
  return (root) => {
    for (const block of root.children) if (block.type === 'element') block.properties.dir = 'auto'
    root.children = root.children.flatMap(withPaths)
  }
}

export function textIn({ children }: Element): string {
  return children.map((child) => (child.type === 'text' ? child.value : '')).join('')
}

function withPaths(node: Child): Child[] {
  if (node.type === 'text') {
    return splitAtPaths(node.value).map(({ text, isPath }) => {
      const piece = { type: 'text', value: text } as const
      return isPath ? asPath(text, [piece]) : piece
    })
  }
  if (node.type !== 'element' || node.tagName === 'pre') return [node]
  if (node.tagName === 'a') {
    const path = pathOfLink(String(node.properties.href))
    return [path === undefined ? node : asPath(path, node.children)]
  }
  if (node.tagName === 'code') {
    node.properties.dir = 'ltr'
    return [looksLikePath(textIn(node)) ? asPath(textIn(node), [node]) : node]
  }
  node.children = node.children.flatMap(withPaths)
  return [node]
}

function asPath(path: string, children: Child[]): Element {
  return { type: 'element', tagName: 'span', properties: { dataPath: path }, children }
}
