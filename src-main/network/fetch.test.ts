import { once } from 'node:events'
import { createServer } from 'node:http'
import type { RequestListener, Server } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import { connect } from 'node:net'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { inspect } from 'node:util'
import { brotliCompressSync, constants, createGzip, gzipSync } from 'node:zlib'
import { generate } from 'selfsigned'
import { expect, onTestFinished, test } from 'vitest'
import { tempFolder } from '../testing/temp'
import { createFetch, type NetworkOptions } from './fetch'

const HUNG_UP = 'the server closed the connection'

async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const { port } = server.address() as AddressInfo
  return { server, port, address: `127.0.0.1:${port}` }
}

const serve = (listener: RequestListener) => listen(createServer(listener))

/** Answers plain requests itself, and leads every tunnel to one port on loopback. */
async function startProxy(tunnelPort = 0) {
  const seen: string[] = []
  const proxy = await serve((request, response) => {
    seen.push([request.url, request.headers['proxy-authorization']].join(' ').trim())
    void text(request).then((body) => response.end(`proxied ${body}`.trim()))
  })
  proxy.server.on('connect', (request, socket) => {
    seen.push(`CONNECT ${request.url}`)
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    const onward = connect(tunnelPort, '127.0.0.1').on('error', () => socket.destroy())
    socket
      .on('error', () => onward.destroy())
      .pipe(onward)
      .pipe(socket)
  })
  return { ...proxy, seen }
}

async function deadAddress() {
  const { server, address } = await serve(() => undefined)
  await once(server.close(), 'close')
  return address
}

function client(options: NetworkOptions) {
  const network = createFetch({ env: {}, ...options })
  onTestFinished(() => network.close())
  const get = async (...request: Parameters<typeof fetch>) => (await network.fetch(...request)).text()
  const plain = (url: string, signal?: AbortSignal) =>
    network.plainFetch(url, { method: 'POST', headers: {}, body: 'héllo', redirect: 'manual', signal })
  return { network, get, plain }
}

test("the proxy variables win over the system's proxy, and their login is sent", async () => {
  const [named, system] = [await startProxy(), await startProxy()]
  const { get } = client({
    env: { HTTP_PROXY: `http://me:pass@${named.address}` },
    resolveProxy: async () => `PROXY ${system.address}`,
  })
  expect(await get(new Request('http://model.test/v1', { method: 'POST', body: 'hello' }))).toBe(
    'proxied hello',
  )
  expect([named.seen, system.seen]).toEqual([[`http://model.test/v1 Basic ${btoa('me:pass')}`], []])
})

test("follows the system's proxies in order, past one that is down", async () => {
  const [down, proxy] = [await deadAddress(), await startProxy()]
  const { get } = client({ resolveProxy: async () => `PROXY ${down}; PROXY ${proxy.address}` })
  expect(await get('http://model.test/', { method: 'POST', body: 'hello' })).toBe('proxied hello')
})

test('loopback goes direct, and a redirect takes its own route', async () => {
  const proxy = await startProxy()
  const local = await serve((_request, response) =>
    response.writeHead(302, { location: 'http://model.test/' }).end(),
  )
  expect(await client({ env: { http_proxy: proxy.address } }).get(`http://${local.address}`)).toBe('proxied')
  expect(proxy.seen).toEqual(['http://model.test/'])
})

test('a proxy that is down is named, without its password', async () => {
  const down = await deadAddress()
  const { get } = client({ env: { HTTPS_PROXY: `http://me:hunter2@${down}` } })
  const error = await get('https://model.test/').catch((thrown: unknown) => thrown)
  expect(error).toMatchObject({ message: expect.stringContaining(`proxy http://${down}`) })
  expect(inspect(error, { depth: 10 })).not.toContain('hunter2')
})

test("a failure to look up the system's proxy fails the request", async () => {
  const { get } = client({ resolveProxy: () => Promise.reject(new Error('No answer')) })
  await expect(get('http://model.test/')).rejects.toMatchObject({ cause: { message: 'No answer' } })
})

test("a company's certificate counts only once it is named, through a tunnel and directly", async () => {
  const altNames = [
    { type: 2 as const, value: 'model.test' },
    { type: 7 as const, ip: '127.0.0.1' },
  ]
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'model.test' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames }],
  })
  const secure = await listen(
    createSecureServer({ cert, key }, (_request, response) => response.end('secure')),
  )
  const proxy = await startProxy(secure.port)
  const env = { HTTPS_PROXY: proxy.address }
  const trusting = client({
    env: { ...env, NODE_EXTRA_CA_CERTS: join(tempFolder({ 'ca.pem': cert }), 'ca.pem') },
  })

  expect([
    await trusting.get('https://model.test/'),
    await trusting.get(`https://${secure.address}`),
  ]).toEqual(['secure', 'secure'])
  expect(proxy.seen).toEqual(['CONNECT model.test:443'])
  expect(
    inspect(
      await client({ env })
        .get('https://model.test/')
        .catch((error: unknown) => error),
    ),
  ).toMatch(/self.signed/)

  for (const host of ['model.test', secure.address])
    expect(await (await trusting.plain(`https://${host}`)).text()).toBe('secure')
  expect(proxy.seen.filter((line) => !line.includes('model.test'))).toEqual([])
  await expect(client({}).plain(`https://${secure.address}`)).rejects.toThrow(/self.signed/)
})

test('waits for a server that is silent for an hour, before its headers and after them', async () => {
  const { server, address } = await serve(() => undefined)
  const answer = client({}).network.fetch(`http://${address}`)
  const [, response] = await once(server, 'request')
  // Moves the clock that undici's timeouts run on.
  const { tick } = (await import('undici/lib/util/timers.js' as string)).default
  for (let minute = 0; minute < 60; minute++) tick(60_000)
  response.flushHeaders()
  const body = (await answer).text()
  for (let minute = 0; minute < 60; minute++) tick(60_000)
  response.end('at last')
  expect(await body).toBe('at last')
})

test('closing ends a request that is still open', async () => {
  const { server, address } = await serve(() => undefined)
  const { network, get, plain } = client({})
  const outcomes = []
  for (const send of [get, plain]) {
    outcomes.push(send(`http://${address}`).catch(() => 'ended'))
    await once(server, 'request')
  }
  await network.close()
  expect(await Promise.all(outcomes)).toEqual(['ended', 'ended'])
})

test('a plain request reuses its connection, unpacks gzip, and follows no redirect', async () => {
  const ports = new Set()
  const { address } = await serve((request, response) => {
    ports.add(request.socket.remotePort)
    if (request.url === '/moved') response.writeHead(302, { location: '/' }).end()
    else void text(request).then((body) => response.setHeader('content-encoding', 'gzip').end(gzipSync(body)))
  })
  const { plain } = client({})
  expect(await (await plain(`http://${address}/`)).text()).toBe('héllo')
  const moved = await plain(`http://${address}/moved`)
  expect([moved.ok, moved.status, moved.headers.get('location')]).toEqual([false, 302, '/'])
  expect(ports.size).toBe(1)
})

test('a plain request outlasts the limit on idle connections, and Stop ends it before or after the headers', async () => {
  const { server, address } = await serve(() => undefined)
  const { plain } = client({})
  const controller = new AbortController()
  const unanswered = plain(`http://${address}`, controller.signal).catch((error: unknown) => error)
  await once(server, 'request')
  const answer = plain(`http://${address}`, controller.signal)
  const [, response] = await once(server, 'request')
  await sleep(4200)
  response.write('at last')
  const reader = (await answer).body!.getReader()
  expect(await reader.read()).toEqual({ done: false, value: Buffer.from('at last') })
  const next = reader.read().catch((error: unknown) => error)
  controller.abort(new Error('Stopped'))
  await once(response, 'close')
  expect([await unanswered, await next]).toEqual([controller.signal.reason, controller.signal.reason])
})

test.each([
  ['gzip', Buffer.alloc(0), ''],
  ['GZIP', gzipSync('no trailer', { finishFlush: constants.Z_SYNC_FLUSH }), 'no trailer'],
  ['br', brotliCompressSync('héllo'), 'héllo'],
])('a plain request unpacks %s as fetch does', async (coding, body, expected) => {
  const { address } = await serve((_, response) => response.setHeader('content-encoding', coding).end(body))
  const { get, plain } = client({})
  const url = `http://${address}`
  expect([await get(url), await (await plain(url)).text()]).toEqual([expected, expected])
})

test('a packed stream arrives piece by piece, and a server that hangs up is said to have', async () => {
  const { server, address } = await serve(() => undefined)
  const answer = client({}).plain(`http://${address}`)
  const [request, response] = await once(server, 'request')
  await text(request)
  const gzip = createGzip({ flush: constants.Z_SYNC_FLUSH })
  gzip.pipe(response.setHeader('content-encoding', 'gzip'))
  gzip.write('first')
  const reader = (await answer).body!.getReader()
  expect(await reader.read()).toEqual({ done: false, value: Buffer.from('first') })
  response.socket.end()
  await expect(reader.read()).rejects.toMatchObject({ code: 'ECONNRESET', message: HUNG_UP })
})

test.each(['', 'HTTP/1.1 101 Switching Protocols\r\nconnection: upgrade\r\nupgrade: other\r\n\r\n'])(
  'a plain request fails where the server only sends %j',
  async (sent) => {
    const { address } = await serve((request) => void text(request).then(() => request.socket.end(sent)))
    await expect(client({}).plain(`http://${address}`)).rejects.toThrow(HUNG_UP)
  },
)

test('Stop does not wait for the system to find its proxy', async () => {
  const controller = new AbortController()
  const { plain } = client({ resolveProxy: () => new Promise(() => controller.abort(new Error('Stopped'))) })
  await expect(plain('http://model.test/', controller.signal)).rejects.toThrow('Stopped')
})
