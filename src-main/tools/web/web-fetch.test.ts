import { once } from 'node:events'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { redirect, reply, site, webBench } from './testing/site'

const MB = 1024 * 1024

function fakeTimers() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
}

test('follows redirects and a meta refresh, and reports where they end', async () => {
  const { url } = await site({
    '/': redirect(Buffer.from('/bücher').toString('latin1')),
    '/b%C3%BCcher': reply(`<META HTTP-EQUIV=Refresh CONTENT="0; URL='docs/end'">`),
    '/docs/end': reply('<title>The end</title><p>See <a href="next">more</a>'),
  })
  expect(await webBench().fetch(url)).toMatchObject({
    text: `Title: The end\nURL: ${url}/docs/end (after a redirect)\n\nSee [more](${url}/docs/next)`,
    details: { type: 'page', url: `${url}/docs/end`, title: 'The end' },
  })
})

test.each([
  ['a loop', redirect('/'), /redirects more than 10 times/],
  ['a redirect to a file', redirect('file:///notes.txt'), /not an http or https address/],
  ['a missing page', reply('<h1>Gone fishing</h1>', 'text/html', 404), /HTTP 404 Not Found.*Gone fishing/],
  [
    'a rate limit',
    reply('{"error":"slow"}', 'application/json', 429, { 'retry-after': '7' }),
    /429.*7.*"slow"/,
  ],
  ['an archive', reply(gzipSync('a'), 'text/plain; charset=utf-8'), /binary file/],
  [
    'a film',
    reply(Buffer.of(0, 0, 0, 0x18, 0x80, 1), 'video/mp4; charset=utf-8'),
    /binary file \(video\/mp4/,
  ],
  ['a declared excess', reply('a', 'text/plain', 200, { 'content-length': 500 * MB }), /20 MB limit/],
  [
    'a packed excess',
    reply(gzipSync(Buffer.alloc(21 * MB)), '', 200, { 'content-encoding': 'gzip' }),
    /20 MB limit/,
  ],
])('%s is an error that says so', async (_what, route, message) => {
  const { url } = await site({ '/': route })
  await expect(webBench().fetch(url)).rejects.toMatchObject({
    code: 'tool_failed',
    message: expect.stringMatching(message),
  })
})

test('an answer that breaks off is an error, not a short page', async () => {
  const { url } = await site({
    '/': (_request, response) => response.write('Half', () => response.destroy()),
  })
  await expect(webBench().fetch(url)).rejects.toThrow(/connection broke off/)
})

test('an answer that never ends is dropped at the time limit', async () => {
  const { url, server } = await site({ '/': (_request, response) => response.write('drip') })
  fakeTimers()
  const outcome = webBench().fetch(url).catch(String)
  const [, response] = await once(server, 'request')
  vi.advanceTimersByTime(30_000)
  expect(await outcome).toMatch(/within 30 seconds/)
  await once(response, 'close')
})

test("the user's time to decide does not count, and their Stop ends a download", async () => {
  const stop = new AbortController()
  const { url } = await site({ '/': reply('Hello'), '/slow': () => stop.abort(new Error('Stopped')) })
  fakeTimers()
  const bench = webBench({ signal: stop.signal, reach: async () => void vi.advanceTimersByTime(60_000) })
  expect((await bench.fetch(url)).text).toContain('Hello')
  await expect(bench.fetch(`${url}/slow`)).rejects.toThrow(/^Stopped$/)
})

test('a login goes to its own server only, and is never shown', async () => {
  const other = await site({ '/': reply('<a href="x">x</a>') })
  const own = await site({ '/': redirect('/next'), '/next': redirect(other.url) })
  const bench = webBench()
  const output = await bench.fetch(own.url.replace('//', '//ann:s%40cret@'))
  const login = `Basic ${btoa('ann:s@cret')}`
  const sent = [...own.requests, ...other.requests].map(({ headers }) => headers.authorization)
  expect(sent).toEqual([login, login, undefined])
  expect(JSON.stringify([output, bench.reached])).not.toContain('cret')
})

test('pages fit, come from one download, and add up to the whole text', async () => {
  let body = ''
  const { url, requests } = await site({ '/': (...call) => reply(body, 'text/plain')(...call) })
  const bench = webBench({ maxResultChars: 2000 })
  const pieces = fc.array(fc.constantFrom('\n', '🧵'.repeat(450), 'word '.repeat(99), 'é'), {
    size: 'medium',
  })
  await fc.assert(
    fc.asyncProperty(pieces, async (parts) => {
      const whole = (body = `a${parts.join('')}`)
      requests.length = 0
      let read = ''
      for (let offset: string | undefined = '0'; offset;) {
        const { text } = await bench.fetch(url, offset)
        body = 'Changed meanwhile'
        expect(text.length).toBeLessThanOrEqual(2000)
        expect(text).not.toMatch(/\p{Surrogate}/u)
        read += text.replace(/^URL.*\n\n|\n\[Characters.*$/g, '')
        offset = /offset=(\d+)/.exec(text)?.[1]
      }
      expect([read, requests.length]).toEqual([whole, 1])
    }),
    { seed: 1, numRuns: 15 },
  )
})

test('reading on is judged again for each server, and says when it had to download again', async () => {
  const end = await site({ '/': reply('0123456789', 'text/plain') })
  const { url } = await site({ '/': redirect(end.url) })
  let denied = 0
  fakeTimers()
  const bench = webBench({ reach: async ({ port }) => (port === denied ? 'A rule denies it.' : undefined) })
  await bench.fetch(url)
  denied = end.port
  await expect(bench.fetch(url, 5)).rejects.toThrow(/A rule denies it/)
  denied = 0
  await expect(bench.fetch(url, 10)).rejects.toThrow(/past its end/)
  vi.advanceTimersByTime(11 * 60_000)
  expect((await bench.fetch(url, 5)).text).toMatch(/\n56789\n.*new download/s)
})
