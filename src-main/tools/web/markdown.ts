import TurndownService from 'turndown'
import { codeBlock } from '@shared/code-block'
import { flatten } from '../../workspace/lines'
import type { HtmlElement } from './dom'
import { tableRules } from './tables'

/** For a model to read, not to render: escapes would only garble names such as snake_case. */
export function toMarkdown(root: HtmlElement): string {
  const service = new TurndownService({ headingStyle: 'atx', bulletListMarker: '-', hr: '---', br: '' })
  service.escape = (text) => text
  const rule = (
    filter: TurndownService.Filter,
    write: (content: string, node: HtmlElement) => string,
  ): void => {
    service.addRule(String(filter), {
      filter,
      replacement: (content, node) => write(content, node as HtmlElement),
    })
  }
  rule(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'], heading)
  rule(
    'pre',
    (_content, node) => `\n\n${codeBlock(node.textContent, node.getAttribute('data-language') ?? '')}\n\n`,
  )
  rule('a', (content, node) => link(content, node.getAttribute('href')))
  rule(
    'img',
    (_content, node) =>
      `![${flatten(node.getAttribute('alt') ?? '')}](${target(node.getAttribute('src') ?? '')})`,
  )
  rule('summary', (content) => `\n\n${content}\n\n`)
  rule(['del', 's'], (content) => `~~${content}~~`)
  // Without these, 10² would read as 102.
  rule('sup', (content) => (content.startsWith('[') ? content : `^${content}`))
  rule('sub', (content) => `_${content}`)
  const tables = tableRules()
  rule(['td', 'th'], tables.cell)
  rule('table', tables.table)
  return service.turndown(root.innerHTML)
}

function heading(content: string, node: HtmlElement): string {
  const level = node.getAttribute('data-top') ? 1 : Number(node.nodeName.charAt(1))
  return `\n\n${'#'.repeat(level)} ${flatten(content)}\n\n`
}

function link(content: string, href: string | null): string {
  if (!href || content.trim() === '') return content
  if (!content.includes('\n')) return `[${content}](${target(href)})`
  // A link around a whole card.
  return `\n\n[${flatten(content.replace(/^#+ /gm, ''))}](${target(href)})\n\n`
}

function target(href: string): string {
  return /[()\s]/.test(href) ? `<${href}>` : href
}
