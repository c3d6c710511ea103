import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { readContent } from './content'

async function read(body: string | Buffer, type = 'text/html') {
  const content = await readContent(Buffer.from(body), type, 'https://site.test/docs/page')
  if (content.kind !== 'text') throw new Error('Taken for a binary')
  return content
}

const prose = (topic: string) =>
  `<p>${`The ${topic} is dyed, dried and wound, and then it goes onto the loom. `.repeat(6)}</p>`
const links = (word: string, count: number) =>
  Array.from({ length: count }, (_, n) => `<li><a href="/${n}">${word} number ${n}</a>`).join('')

test('an article comes without what surrounds it', async () => {
  const { title, text } = await read(`<title>Wool &amp; warp</title><script>track()</script>
    <header><a href="/">Masthead</a></header><nav>Menu</nav><div class="sidebar"><ul>${links('Popular', 9)}</ul></div>
    <div class="post"><h1>Wool</h1>${prose('warp')}<p hidden>Unseen<h2>Weft<a href="#weft">¶</a></h2>${prose('weft')}</div>
    <div class="sponsor">Buy yarn today</div><footer>Imprint</footer>`)
  expect(title).toBe('Wool & warp')
  expect(text).toMatch(/^# Wool\n\nThe warp .*\n\n## Weft\n\nThe weft .*loom\.$/)
})

test.each([
  [
    'an index',
    `<div>${prose('index')}</div><div><ul>${links('Chapter', 60)}</ul></div>`,
    'Chapter number 59',
  ],
  [
    'a reference',
    `<div>${prose('api')}${prose('call')}</div><div class="extra"><pre>run()</pre></div>`,
    'run()',
  ],
  [
    'a discussion',
    `<div>${prose('question')}</div><div class="comment">${prose('answer')}</div>`,
    'The answer',
  ],
  ['a site map', `<nav><ul>${links('Place', 3)}</ul></nav>`, 'Place number 2'],
  ['a forum', `<div id="app"></div><noscript>${prose('post')}</noscript>`, 'The post'],
  ['a page with tabs', `${prose('tab')}<div role="tabpanel" hidden>On Windows</div>`, 'On Windows'],
  ['a page inside a form', `<form>${prose('form')}<input value="x"></form>`, 'The form'],
  ['a page with tags astray', '<html><head><p>Early</head><body></body></html><p>Late', 'Early\n\nLate'],
])('%s keeps its substance', async (_kind, html, substance) => {
  expect((await read(html)).text).toContain(substance)
})

test.each([
  [
    '<pre><code class="language-js">a<span class="comment"> // b_c</span>\n  ```</code></pre>',
    '````js\na // b_c\n  ```\n````',
  ],
  [
    '<div class="highlight-python"><div><pre><span class="linenos">1</span>a &lt; b<br>c</pre>',
    '```python\na < b\nc\n```',
  ],
  ['<pre data-language="sh"><div>one</div><div>two</div><button>Copy</button></pre>', '```sh\none\ntwo\n```'],
  ['<base href="/v2/"><A HREF="a(1)?x=1&copy=2">A</A>', '[A](<https://site.test/v2/a(1)?x=1&copy=2>)'],
  [
    '<a href="javascript:go()">Go</a> <a href="data:,x">on</a> <img src="data:image/png;base64,AA" alt="now">',
    'Go on now',
  ],
  ['<img src="data:," data-src="../a.png" alt="Chart">', '![Chart](https://site.test/a.png)'],
  [
    'snake_case 10<sup>2</sup> <s>9 €</s> <math alttext="x^2"><mi>x</mi></math>',
    'snake_case 10^2 ~~9 €~~ $x^2$',
  ],
  [
    '<table><tr><th>Op<th colspan=2>Use<tr><td rowspan=2>a || b<td>1<td><ul><li>x<li>y</ul><tr><td><td>3</table>',
    '| Op | Use |  |\n| --- | --- | --- |\n| a \\|\\| b | 1 | - x<br>- y |\n| a \\|\\| b |  | 3 |',
  ],
  ['<table><tr><td><h2>Layout</h2><td><p>Text</table>', '## Layout\n\nText'],
])('%s as Markdown', async (html, markdown) => {
  expect((await read(`<main>${html}</main>`)).text).toBe(markdown)
})

const RUSSIAN = 'Съешь же ещё этих мягких французских булок, да выпей чаю.'

test.each([
  ['the header', 'text/html; Charset="Shift_JIS"', 'shift_jis', '<meta charset="utf-8">', '日本語のページ'],
  ['a mark', 'text/html; charset=iso-8859-1', 'utf-16', '', 'Grüße'],
  ['a meta tag', 'text/html', 'koi8-r', '<meta charset=koi8-r>', 'Да'],
  ['a late meta tag', 'text/html', 'gbk', `<!--${' '.repeat(2000)}--><meta charset="gb2312">`, '中文'],
  ['Latin-1, which means Windows-1252', 'text/html; charset=latin1', 'windows-1252', '', '“5 €”'],
  ['an unknown label', 'text/html; charset=none', 'utf-8', '', 'Grüße 🧵'],
  ['a guess', 'text/html', 'windows-1251', '', RUSSIAN],
])('the charset comes from %s', async (_source, type, encoding, head, words) => {
  expect((await read(iconv.encode(`${head}<p>${words}`, encoding), type)).text).toBe(words)
})

test.each([
  ['text/plain', '<b>not_html</b> *as is*', 'utf-8'],
  ['application/json', '{"id": 12345678901234567890, "a": "é"}', 'utf-8'],
  ['text/html', '{"html": "<b>é</b>"}', 'utf-8'],
  ['application/xml', '<?xml version="1.0" encoding="KOI8-R"?><a>Да</a>', 'koi8-r'],
  ['video/mp2t', 'export const a = 1', 'utf-8'],
])('%s stays as it is', async (type, body, encoding) => {
  expect((await read(iconv.encode(body, encoding), type)).text).toBe(body)
})

test('a page without a type is known by its start', async () => {
  expect((await read('<!DOCTYPE html><h1>Hi</h1>', '')).text).toBe('# Hi')
})

test.each([
  '<meta http-equiv="refresh" content="30">',
  '<meta http-equiv="refresh" content="900; url=/logout">',
  '<meta http-equiv="refresh" content="0; url=page">',
  '<meta http-equiv="refresh" content="0; url=file:///a">',
  `<noscript><meta http-equiv="refresh" content="0; url=/no-script"></noscript>${prose('page')}`,
])('%s is no redirect', async (html) => {
  expect((await read(html)).refresh).toBeUndefined()
})

test('ticks in a table, the name of a button in a sentence and a folded section keep their meaning', async () => {
  const { text } = await read(`<main><table><tr><th>SSO<th>Audit<th>Logs<tr><td><svg aria-label="No"></svg>
    <td><svg><title>Yes</title></svg><td><span title="Per month">5</span></table>
    <p>Click <button>Save</button> to end.</p><details><summary>More</summary>Detail</details></main>`)
  expect(text).toContain('| No | Yes | 5 |\n\nClick Save to end.\n\nMore\n\nDetail')
})
