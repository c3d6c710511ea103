import { lookup } from 'node:dns/promises'
import { createServer } from 'node:https'
import { join } from 'node:path'
import { generate } from 'selfsigned'
import { beforeEach, expect, test, vi } from 'vitest'
import { tempFolder } from '../../testing/temp'
import { prepareTool } from '../testing/run-tool'
import { redirect, reply, site, webBench } from './testing/site'
import { webFetchTool } from './web-fetch'

const NAMES: Record<string, string> = { 'inside.test': '127.0.0.1', 'other.test': '127.0.0.1' }

vi.mock('node:dns/promises', () => ({ lookup: vi.fn() }))
beforeEach(() => {
  const known = async (name: string) =>
    NAMES[name] ? [{ address: NAMES[name] }] : Promise.reject(new Error('ENOTFOUND'))
  vi.mocked(lookup)
    .mockReset()
    .mockImplementation(known as never)
})

test.each([
  ['Docs.Test/a#b', { host: 'docs.test', port: 443, url: 'https://docs.test/a' }],
  ['http://me:pw@inside.test:81', { host: 'inside.test', port: 81, url: 'http://inside.test:81/' }],
  [
    'localhost:3000',
    { host: 'localhost', port: 3000, url: 'http://localhost:3000/', privateAddress: '127.0.0.1' },
  ],
  ['http://0x7f.1', { host: '127.0.0.1', port: 80, url: 'http://127.0.0.1/', privateAddress: '127.0.0.1' }],
])('before approval, %s is judged with no lookup', async (url, destination) => {
  await prepareTool(webFetchTool, { url }, webBench().context)
  expect(webFetchTool.access?.({ url })).toEqual({ destination })
  expect(webFetchTool.title({ url })).toBe(`Fetch ${destination.url}`)
  expect(lookup).not.toHaveBeenCalled()
})

test.each([
  'file:///a',
  'ftp://a.test',
  'data:,a',
  'javascript:go()',
  '/home/a',
  './a.html',
  'C:\\a',
  'two words',
  '',
])('"%s" is no web address', (url) =>
  expect(webFetchTool.parameters.safeParse({ url }).error?.message).toMatch(/http or https/),
)

test('a public page that redirects to a private name is stopped before the connection', async () => {
  const inside = await site({ '/': reply('Secret') })
  const target = `http://inside.test:${inside.port}/`
  const proxy = await site({ 'http://news.test/': redirect(target) })
  const bench = webBench(
    { reach: async ({ privateAddress }) => privateAddress && 'The user said no.' },
    { HTTP_PROXY: proxy.url, NO_PROXY: 'inside.test' },
  )
  await expect(bench.fetch('http://news.test')).rejects.toMatchObject({
    code: 'tool_failed',
    message: `${target} was not fetched. The user said no.`,
  })
  expect(bench.reached).toEqual([
    { host: 'news.test', port: 80, url: 'http://news.test/' },
    { host: 'inside.test', port: inside.port, url: target, privateAddress: '127.0.0.1' },
  ])
  expect([proxy.requests.length, inside.requests.length]).toEqual([1, 0])
})

test('connects to the address that was judged, and checks the certificate against the name', async () => {
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'inside.test' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 2, value: 'inside.test' }] }],
  })
  const { port } = await site({ '/': reply('Secure') }, createServer({ cert, key }))
  const bench = webBench({}, { NODE_EXTRA_CA_CERTS: join(tempFolder({ 'ca.pem': cert }), 'ca.pem') })

  expect((await bench.fetch(`https://inside.test:${port}`)).text).toContain('Secure')
  expect(lookup).toHaveBeenCalledOnce()
  await expect(bench.fetch(`https://other.test:${port}`)).rejects.toThrow(/certificate is at fault/)
  await expect(webBench().fetch(`https://inside.test:${port}`)).rejects.toThrow(/NODE_EXTRA_CA_CERTS/)
})

test('without a proxy, a name that did not resolve is not looked up again', async () => {
  await expect(webBench().fetch('http://nowhere.test')).rejects.toThrow(
    /nowhere.test does not resolve. Check the name/,
  )
})
