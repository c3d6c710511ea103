import { webUrl } from '../address'
import { all, type HtmlElement, parseHtml } from '../dom'
import type { Link } from './engine'

const CHALLENGE = '#challenge-form, [class*="anomaly-modal"], form[action*="anomaly"]'
const NONE_FOUND = '.no-results, .result--no-result'

export function readDuckDuckGo(html: string): Link[] | 'challenge' | 'unknown' {
  const { body } = parseHtml(html)
  if (body.querySelector(CHALLENGE)) return 'challenge'
  const links = all(body, 'a.result__a').flatMap((title) => linkOf(title) ?? [])
  return links.length > 0 || body.querySelector(NONE_FOUND) ? links : 'unknown'
}

function linkOf(title: HtmlElement): Link | undefined {
  const href = title.getAttribute('href')
  const written = href ? webUrl(href, 'https://duckduckgo.com/') : undefined
  const wrapped = written && isOwn(written) && written.pathname === '/l/'
  const url = wrapped ? webUrl(written.searchParams.get('uddg') ?? '') : written
  if (!url || title.closest('.result--ad, .result--no-result') || (isOwn(url) && url.pathname === '/y.js'))
    return undefined
  const snippet = title.closest('.result')?.querySelector('.result__snippet')?.textContent ?? ''
  return { url: url.href, title: title.textContent, snippet }
}

function isOwn({ hostname }: URL): boolean {
  return /(^|\.)duckduckgo\.com$/.test(hostname)
}

/** For snippets that come with tags and entities. */
export function plainTexts(snippets: string[]): string[] {
  return snippets.map(
    (snippet) => parseHtml(`<body>${snippet.replace(/<(?!\/?(strong|b|em)>)/g, '&lt;')}`).body.textContent,
  )
}
