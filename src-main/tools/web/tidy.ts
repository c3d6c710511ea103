import { addressOf, webUrl } from './address'
import { all, type HtmlElement, linkWeightOf, weightOf } from './dom'

const NEVER_TEXT =
  'script, style, template, svg, canvas, iframe, object, embed, audio, video, select, input, link'
const HIDDEN = '[hidden], [aria-hidden="true"], [style*="display:none"], [style*="display: none"], dialog'
/** Tabs, folded sections, and what React streams in are hidden only until a script runs. */
const SHOWN_LATER = '[role="tabpanel"], [hidden="until-found"], [id^="S:"]'
const CONTROLS =
  'nav, [role="navigation"], [role="search"], [role="menu"], [role="menubar"], [role="dialog"], noscript'
const FRAME = 'header, footer, aside, [role="banner"], [role="contentinfo"], [role="complementary"]'
const FRAME_NAME =
  /(^|[\s_-])(nav|navbar|navigation|navbox|menu|sidebar|sphinxsidebar|breadcrumbs?|footer|share|social|editsection)([\s_-]|$)/i
const LINE_NUMBERS = '.linenos, .lineno, .line-number, .line-numbers-rows, .gutter, .rouge-gutter'
const LANGUAGE =
  /(?:^|\s)(?:language-|(?:mw-highlight-)?lang-|highlight-(?:source-|text-)?|brush:\s*|sourceCode\s+|(?=rust\s))([\w#+.-]+)/
const NO_LANGUAGE = /^(default|none|plain|plaintext|text|undefined|rouge|container|wrapper)$/

export function removeScripts(body: HtmlElement): void {
  for (const box of all(body, 'li input[type="checkbox"]'))
    box.replaceWith(box.getAttribute('checked') === null ? '[ ] ' : '[x] ')
  for (const formula of all(body, 'math')) {
    const source = formula.getAttribute('alttext') ?? formula.querySelector('annotation')?.textContent
    if (source) (formula.closest('.katex, .mwe-math-element') ?? formula).replaceWith(`$${source.trim()}$`)
  }
  // A table of features often answers with a tick or a cross alone.
  for (const icon of all(body, 'td svg, td i, td span')) {
    const title = icon.querySelector('title')
    const label = icon.getAttribute('aria-label') ?? icon.getAttribute('title') ?? title?.textContent
    if (label && weightOf(icon) === (title ? weightOf(title) : 0)) icon.replaceWith(` ${label} `)
  }
  for (const element of all(body, NEVER_TEXT)) element.remove()
}

/** Removes what is hidden, and what surrounds every page of a site. */
export function removeFrame(body: HtmlElement): void {
  const later = new Set(all(body, SHOWN_LATER))
  for (const element of later)
    for (const name of ['hidden', 'aria-hidden', 'style']) element.removeAttribute(name)
  const buttons = all(body, 'button').filter((button) => !isHeading(button) && !isInSentence(button))
  const frame = all(body, FRAME).filter(
    (element) =>
      !element.closest('main, article, section, [role="main"]') && !element.querySelector('h1, pre'),
  )
  const half = weightOf(body) / 2
  const named = all(body, 'div, ul, ol, span, section, aside, header, table').filter((element) => {
    if (!FRAME_NAME.test(`${element.getAttribute('class')} ${element.getAttribute('id')}`)) return false
    const weight = weightOf(element)
    return weight < half && linkWeightOf(element) > weight / 2 && !element.querySelector('h1')
  })
  for (const element of [...all(body, `${HIDDEN}, ${CONTROLS}`), ...buttons, ...frame, ...named])
    if (!element.querySelector('main')) element.remove()
}

/** As the question that unfolds an answer is, or the name of a column that sorts. */
function isHeading(button: HtmlElement): boolean {
  const heading = button.closest('h1, h2, h3, h4, h5, h6, dt, th')
  return heading ? weightOf(heading) === weightOf(button) : button.textContent.trim().endsWith('?')
}

function isInSentence({ parentElement, previousSibling: before }: HtmlElement): boolean {
  return (
    parentElement?.nodeName === 'P' && before?.nodeName === '#text' && /\p{L} $/u.test(before.textContent)
  )
}

/** Leaves each code block as bare text, so that nothing later takes its coloured comments for the page's comments. */
export function flattenCode(body: HtmlElement): void {
  for (const numbers of all(body, LINE_NUMBERS)) if (/^[\d\s]*$/.test(numbers.textContent)) numbers.remove()
  for (const block of all(body, 'pre')) {
    block.setAttribute('data-language', languageOf(block))
    for (const button of all(block, 'button')) button.remove()
    for (const lineBreak of all(block, 'br')) lineBreak.replaceWith('\n')
    for (const line of all(block, 'div, code + code').reverse()) {
      const before = line.previousSibling
      const startsLine = !before || before.nodeName === 'DIV' || before.textContent.endsWith('\n')
      line.replaceWith(`${startsLine ? '' : '\n'}${line.textContent.replace(/\n$/, '')}\n`)
    }
    block.textContent = block.textContent.trimEnd()
  }
}

function languageOf(block: HtmlElement): string {
  const { parentElement: parent } = block
  const names = [block.querySelector('code'), block, parent, parent?.parentElement].map(
    (element) =>
      element?.getAttribute('data-language') ??
      element?.getAttribute('data-lang') ??
      LANGUAGE.exec(element?.getAttribute('class') ?? '')?.[1],
  )
  return names.find((name) => name && /^[\w#+.-]+$/.test(name) && !NO_LANGUAGE.test(name)) ?? ''
}

/** Makes addresses absolute. A link that cannot be fetched, or that stays on the page, keeps only its text. */
export function resolveLinks(body: HtmlElement, base: string): void {
  for (const image of all(body, 'img')) {
    const source = [image.getAttribute('data-src'), image.getAttribute('src')]
      .map((written) => (written ? webUrl(written, base) : undefined))
      .find(Boolean)
    if (source && image.getAttribute('width') !== '1') image.setAttribute('src', addressOf(source).url.href)
    else image.replaceWith(image.getAttribute('alt') ?? '')
  }
  for (const link of all(body, 'a[href]')) {
    const href = link.getAttribute('href')?.trim() ?? ''
    const target = href.startsWith('#') ? undefined : webUrl(href, base)
    if (href.includes('#') && /^[\s#¶§🔗\u200b]*$/u.test(link.textContent) && !link.querySelector('img'))
      link.remove()
    else if (target) link.setAttribute('href', target.href)
    else if (!/^(mailto|tel):/i.test(href)) link.replaceWith(...link.childNodes)
  }
}
