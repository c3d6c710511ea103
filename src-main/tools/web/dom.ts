import { createRequire } from 'node:module'
import { parseHTML } from 'linkedom'

/** The little of the DOM that is used here. The engine is compiled without the browser's types. */
export interface HtmlElement {
  readonly nodeName: string
  readonly parentElement: HtmlElement | null
  readonly previousSibling: { nodeName: string; textContent: string } | null
  readonly children: ArrayLike<HtmlElement>
  readonly childNodes: Iterable<unknown>
  readonly innerHTML: string
  readonly outerHTML: string
  textContent: string
  getAttribute(name: string): string | null
  setAttribute(name: string, value: string): void
  removeAttribute(name: string): void
  querySelector(selector: string): HtmlElement | null
  querySelectorAll(selector: string): ArrayLike<HtmlElement>
  closest(selector: string): HtmlElement | null
  replaceWith(...nodes: unknown[]): void
  remove(): void
}

export interface HtmlDocument {
  readonly documentElement: HtmlElement
  readonly body: HtmlElement
}

// Its own types are declared under another name.
const domino = createRequire(import.meta.url)('@mixmark-io/domino') as {
  createDocument(html: string, force: true): HtmlDocument
}

/** For HTML that a program wrote, with every tag closed. */
export function parseTidyHtml(html: string): HtmlDocument {
  return (parseHTML(html) as unknown as { document: HtmlDocument }).document
}

/** Readability needs linkedom, which loses text where tags are left out. So domino mends the page as a browser would. */
export function parseHtml(html: string): HtmlDocument {
  return parseTidyHtml(domino.createDocument(html, true).documentElement.outerHTML)
}

export function all(root: HtmlElement, selector: string): HtmlElement[] {
  return Array.from(root.querySelectorAll(selector))
}

/** How much text there is, white space aside. */
export function weightOf({ textContent }: HtmlElement): number {
  return textContent.replace(/\s+/g, '').length
}

export function linkWeightOf(element: HtmlElement): number {
  return all(element, 'a[href]').reduce((sum, link) => sum + weightOf(link), 0)
}
