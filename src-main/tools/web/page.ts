import { Readability } from '@mozilla/readability'
import { cutLine, flatten } from '../../workspace/lines'
import { webUrl } from './address'
import {
  all,
  type HtmlDocument,
  type HtmlElement,
  linkWeightOf,
  parseHtml,
  parseTidyHtml,
  weightOf,
} from './dom'
import { toMarkdown } from './markdown'
import { flattenCode, removeFrame, removeScripts, resolveLinks } from './tidy'

const MAX_TITLE = 200
/** Readability takes seconds on a larger page, which is a reference and not an article anyway. */
const MAX_ARTICLE_ELEMENTS = 8000
const NEARLY_EMPTY = 200
const REFRESH = /^\s*(\d+)(?:\.[\d.]*)?[\s;,]+(?:url\s*=\s*)?["']?([^"']+)/i

/** How much of each an article must keep to stand for its page. */
const SUBSTANCE: [measure: (root: HtmlElement) => number, share: number][] = [
  [(root) => all(root, 'pre').length, 1],
  [(root) => all(root, 'th, dt').length, 1],
  [(root) => all(root, 'h2, h3, h4').length, 0.8],
  [(root) => weightOf(root) - linkWeightOf(root), 0.8],
  [(root) => weightOf(root), 0.7],
]

export interface Page {
  title: string
  text: string
  /** Where the page sends its reader on to. */
  refresh?: string
}

export function readPage(source: string, url: string): Page {
  // Turndown takes quadratic time on a run of white space.
  const html = source.replace(/(?<!\s)\s{200,}/g, (run) => run.slice(0, 100) + run.slice(-100))
  const document = parseHtml(html)
  const { documentElement: root } = document
  const base = webUrl(root.querySelector('base[href]')?.getAttribute('href') ?? '', url)?.href ?? url
  const heading = root.querySelector('head title') ?? root.querySelector('h1')
  const title = cutLine(flatten(heading?.textContent ?? ''), MAX_TITLE)
  const refresh = refreshOf(root, base, url)

  tidy(document, base)
  removeFrame(document.body)
  const main = markedMain(document.body)
  let text = toMarkdown(main ?? articleIn(document.body) ?? document.body)
  const thin = text.length < NEARLY_EMPTY
  if (thin && !main) {
    // A site map is all navigation, and some forums put everything in <noscript>.
    const { body } = tidy(parseHtml(html), base)
    if (text === '' || weightOf(body) > 3 * NEARLY_EMPTY) text = toMarkdown(body)
  }
  return { title, text, refresh: refresh && (thin || refresh.atOnce) ? refresh.url : undefined }
}

function tidy(document: HtmlDocument, base: string): HtmlDocument {
  removeScripts(document.body)
  flattenCode(document.body)
  resolveLinks(document.body, base)
  return document
}

function refreshOf(
  root: HtmlElement,
  base: string,
  own: string,
): { url: string; atOnce: boolean } | undefined {
  const meta = all(root, 'meta').find((each) => each.getAttribute('http-equiv')?.toLowerCase() === 'refresh')
  const [, seconds, target] = REFRESH.exec(meta?.getAttribute('content') ?? '') ?? []
  const url = target ? webUrl(target, base)?.href : undefined
  // A long wait is a session's timeout, and a page that names itself only reloads.
  if (!url || Number(seconds) > 10 || url.split('#')[0] === own) return undefined
  return { url, atOnce: Number(seconds) <= 1 && !meta?.closest('noscript') }
}

/** A page's own word on what its content is beats a guess. */
function markedMain(body: HtmlElement): HtmlElement | undefined {
  const main = body.querySelector('main, [role="main"]')
  return main && weightOf(main) > weightOf(body) / 2 ? main : undefined
}

/** Undefined where Readability drops the substance, as it does on index, reference and discussion pages. */
function articleIn(body: HtmlElement): HtmlElement | undefined {
  if (all(body, '*').length > MAX_ARTICLE_ELEMENTS) return undefined
  // It drops the heading that it takes for the title, so it is given one that matches none.
  const copy = parseTidyHtml(
    `<html><head><title>${'x'.repeat(20)}</title></head><body>${body.innerHTML}</body></html>`,
  )
  // It turns each h1 into an h2.
  for (const heading of all(copy.body, 'h1')) heading.setAttribute('data-top', 'true')
  const serializer = (node: unknown): HtmlElement => node as HtmlElement
  const article = new Readability(copy as never, { serializer }).parse()?.content
  return article && SUBSTANCE.every(([measure, share]) => measure(article) >= measure(body) * share)
    ? article
    : undefined
}
