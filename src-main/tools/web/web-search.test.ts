import type { RequestListener } from 'node:http'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { WebConfig } from '../../config/schema'
import { runTool } from '../testing/run-tool'
import { redirect, reply, site, webBench } from './testing/site'
import { webSearchTool } from './web-search'

type EngineName = WebConfig['search']

const KEY = 'BSA-private-key'
const QUERY = 'c++ & "looms" #1'
const PATHS = { duckduckgo: '/html/', searxng: '/search', brave: '/res/v1/web/search' }
const json = (body: unknown, status = 200) => reply(JSON.stringify(body), 'application/json', status)

beforeEach(() => void vi.stubEnv('BRAVE_API_KEY', KEY))
afterEach(() => void vi.unstubAllEnvs())

async function engine(search: EngineName, route: RequestListener, maxResultChars = 50_000) {
  const { url, requests } = await site({ [PATHS[search]]: route })
  const { context } = webBench({ web: WebConfig.parse({ search, search_url: url }), maxResultChars })
  const asked = () => Object.fromEntries(new URL(requests[0]!.url!, url).searchParams)
  return { requests, asked, search: () => runTool(webSearchTool, { query: QUERY }, context) }
}

const wrapped = (url: string) => `//duckduckgo.com/l/?uddg=${encodeURIComponent(url)}&amp;rut=0f`
const result = (href: string, title: string, kind = 'web-result') => `
  <div class="result results_links results_links_deep ${kind} "><div class="links_main links_deep result__body">
    <h2 class="result__title"><a rel="nofollow" class="result__a" href="${href}">${title}</a></h2>
    <a class="result__snippet" href="${href}">On <b>looms</b>
      &amp; anomaly-modal</a>
  </div></div>`

test("DuckDuckGo's results come unwrapped, once each, and without ads", async () => {
  const page = [
    result('https://shop.test/', 'Ad', 'result--ad'),
    result(wrapped('https://duckduckgo.com/y.js?ad_domain=shop.test'), 'Ad'),
    result(wrapped('https://a.test/x%20y?p=1&q=2'), 'First <b>hit</b>'),
    result(wrapped('javascript:go()'), 'Script'),
    result('https://b.test/', 'Second'),
    result('https://b.test/', 'Again'),
  ]
  const { search, asked } = await engine(
    'duckduckgo',
    reply(`<div id="links" class="results">${page.join('')}</div>`),
  )
  const snippet = 'On looms & anomaly-modal'
  expect(await search()).toMatchObject({
    text: `1. First hit\nhttps://a.test/x%20y?p=1&q=2\n${snippet}\n\n2. Second\nhttps://b.test/\n${snippet}\n`,
    details: { type: 'links', links: [{ title: 'First hit', snippet }, { url: 'https://b.test/' }] },
  })
  expect(asked()).toEqual({ q: QUERY })
})

test("SearXNG's results fit a small context, and say which engines are missing", async () => {
  const results = Array.from({ length: 30 }, (_, n) => ({
    url: `https://a.test/${n}`,
    title: 'A',
    content: n ? 'x'.repeat(900) : null,
  }))
  const { search, asked } = await engine(
    'searxng',
    json({ results, unresponsive_engines: [['bing', 'timeout']] }),
    2000,
  )
  const { text } = await search()
  expect(text).toMatch(/^1\. A\nhttps:\/\/a.test\/0\n.*more results did not fit.*bing: timeout/s)
  expect(text.length).toBeLessThanOrEqual(2000)
  expect(asked()).toEqual({ q: QUERY, format: 'json' })
})

test('Brave gets its key, and its snippets become plain text', async () => {
  const results = [
    { url: 'https://a.test/', title: 'Vec<T>', description: 'It&#x27;s a <strong>loom</strong>' },
  ]
  const { search, requests } = await engine('brave', json({ type: 'search', web: { results } }))
  expect((await search()).text).toBe("1. Vec<T>\nhttps://a.test/\nIt's a loom\n")
  expect(requests[0]?.headers['x-subscription-token']).toBe(KEY)
})

test.each<[EngineName, RequestListener]>([
  [
    'duckduckgo',
    reply('<div class="result result--no-result"><span class="no-results">No results.</span></div>'),
  ],
  ['searxng', json({ results: [], unresponsive_engines: [] })],
  ['brave', json({ type: 'search', query: {} })],
])('%s can say that it found nothing', async (name, route) => {
  expect((await (await engine(name, route)).search()).text).toMatch(/^\[No results/)
})

test.each<[EngineName, RegExp, RequestListener]>([
  ['duckduckgo', /rate-limiting.*202.*web\.search/, reply('', 'text/html', 202)],
  ['duckduckgo', /rate-limiting.*403/, reply('', 'text/html', 403)],
  ['duckduckgo', /rate-limiting/, reply('<form id="challenge-form"><div class="anomaly-modal__title">')],
  ['duckduckgo', /does not recognise/, reply('<ol class="new-look"><li><a href="https://a.test">A</a>')],
  ['duckduckgo', /HTTP 503/, reply('', 'text/html', 503)],
  ['searxng', /Wait 9 s/, reply('', 'text/plain', 429, { 'retry-after': '9' })],
  ['searxng', /search\.formats/, reply('', 'text/html', 403)],
  [
    'searxng',
    /failed.*google: CAPTCHA/,
    json({ results: [], unresponsive_engines: [['google', 'CAPTCHA']] }),
  ],
  ['searxng', /does not recognise/, reply('<h1>Log in</h1>')],
  ['brave', /rate-limiting.*429/, json({ type: 'ErrorResponse' }, 429)],
  [
    'brave',
    /refused the key.*BRAVE_API_KEY/,
    json({ error: { code: 'SUBSCRIPTION_TOKEN_INVALID', detail: KEY } }, 422),
  ],
  ['brave', /does not recognise/, json({})],
  ['brave', /follows no redirect/, redirect('/elsewhere')],
])('%s fails with %s, not with no results', async (name, message, route) => {
  const { search, requests } = await engine(name, route)
  const error = await search().catch((thrown) => thrown)
  expect(error).toMatchObject({ code: 'tool_failed', message: expect.stringMatching(message) })
  expect([error.message.includes(KEY), requests.length]).toEqual([false, 1])
})

test('a key that cannot be sent is not quoted, and SearXNG needs its address', async () => {
  vi.stubEnv('BRAVE_API_KEY', `${KEY}\nmore`)
  await expect((await engine('brave', json({}))).search()).rejects.toThrow(/^Brave Search has no usable key/)
  const { context } = webBench({ web: { ...WebConfig.parse({}), search: 'searxng' } })
  await expect(runTool(webSearchTool, { query: QUERY }, context)).rejects.toThrow(/web\.search_url/)
})
