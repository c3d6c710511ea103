import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo, Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { shellJobTool } from '../tools/shell-job'
import { runTool } from '../tools/testing/run-tool'
import { runInside, setUp } from './testing/run'

// Names stand for the loopback, so that no test asks a name server.
const lookup = vi.hoisted(() => vi.fn(async () => [{ address: '127.0.0.1', family: 4 }]))
vi.mock('node:dns/promises', () => ({ lookup }))

const NODE = `'${process.execPath}'`

/** With socat, which the sandbox needs anyway. */
const direct = (port: number | string) => request(`TCP:127.0.0.1:${port}`, '/')
const forwarded = (url: string) => request('TCP:${http_proxy#http://}', url)
const tunnelled = (address: string) =>
  request(`PROXY:localhost:${address},proxyport=\${https_proxy##*:}`, '/')
const request = (via: string, target: string) =>
  `printf 'GET ${target} HTTP/1.0\\r\\n\\r\\n' | socat -t 15 - ${via},shut-none`

async function startServer() {
  const requests: string[] = []
  const server = createServer(({ url = '' }, response) => response.end(`served ${requests.push(url)}\n`))
  server.on('connect', ({ url = '' }: IncomingMessage, socket: Socket) => {
    requests.push(url)
    socket.end('HTTP/1.1 200 OK\r\n\r\ntunnel\n')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return { port: (server.address() as AddressInfo).port, requests }
}

test('a command has no network of its own', async () => {
  const { run } = setUp()
  expect(
    await run('tail -n +3 /proc/net/dev | cut -d: -f1 | grep -w lo; tail -n +2 /proc/net/route'),
  ).toMatch(/^ *lo\n\[Exit code 0\]$/)
})

test('each host is put to its own command, and the model hears of a refusal', async () => {
  const { port, requests } = await startServer()
  const reach = vi.fn(async () => undefined)
  const { context } = setUp()
  lookup.mockClear()
  const [allowed, refused] = await Promise.all([
    runInside(`${forwarded(`http://a.test:${port}/`)}; ${tunnelled(`a.test:${port}`)}`, {
      ...context,
      reach,
    }),
    runInside(`${forwarded(`http://b.test:${port}/`)}; ${tunnelled(`b.test:${port}`)}`, {
      ...context,
      reach: async () => 'The user said no.',
    }),
  ])
  expect(allowed.text).toMatch(/served 1[^]*served 2\n\[Exit code 0\]$/)
  expect(reach).toHaveBeenLastCalledWith({ host: 'a.test', port, privateAddress: '127.0.0.1' })
  expect(refused.text.match(/\[The sandbox refused.*/g)).toEqual([
    `[The sandbox refused b.test:${port}. The user said no.]`,
  ])
  expect(requests).toHaveLength(2)
  // Once for each connection, and never for the name that was refused.
  expect(lookup.mock.calls.flat().filter((name) => typeof name === 'string')).toEqual(['a.test', 'a.test'])
})

test('a name that leads to a private address is judged by that address', async () => {
  const { port, requests } = await startServer()
  const { run } = setUp({}, { reach: async ({ privateAddress }) => privateAddress && 'It is private.' })
  expect(await run(tunnelled(`a.test:${port}`))).toContain('It is private.')
  expect(requests).toEqual([])
})

test("a server on the user's machine is reached by permission too", async () => {
  const { port, requests } = await startServer()
  const reach = vi.fn().mockResolvedValueOnce('No.').mockResolvedValue(undefined)
  const { run } = setUp({}, { reach })
  expect(await run(direct(port))).toContain(`refused 127.0.0.1:${port}. No.`)
  expect(requests).toEqual([])
  expect(await run(direct(port))).toContain('served 1')
})

test("the user's own proxy is followed", async () => {
  const { port, requests } = await startServer()
  const { run } = setUp()
  vi.stubEnv('HTTP_PROXY', `http://127.0.0.1:${port}`)
  await run(`${forwarded('http://a.test/page')}; ${tunnelled('a.test:443')}`)
  expect(requests).toEqual(['http://a.test/page', 'a.test:443'])

  vi.stubEnv('HTTP_PROXY', `socks5://127.0.0.1:${port}`)
  expect(await run(tunnelled('a.test:443'))).toMatch(/SOCKS.*unsandboxed/)
})

test('the wait for the user does not count against the timeout', async () => {
  const { port } = await startServer()
  const { run } = setUp({}, { reach: () => sleep(2500, undefined) })
  expect(await run({ command: direct(port), timeout: 2 })).toMatch(/served 1\n\[Exit code 0\]$/)
})

test('a background server is open to the browser and, unasked, to its own session alone', async () => {
  const reach = vi.fn(async () => 'No.')
  const server = `const big = 'x'.repeat(3e6)
    const server = require('http').createServer(({ url }, response) => response.end(url === '/' ? 'dev' : big))
    const listen = () => server.listen(0, '127.0.0.1', () => fs.writeFileSync('port', '' + server.address().port))
    const fs = require('fs'), timer = setInterval(() => fs.existsSync('go') && (clearInterval(timer), listen()), 20)`
  const { run, context } = setUp({ 'server.cjs': server }, { reach })
  const id = /job-\w+/.exec(await run({ command: `${NODE} server.cjs &`, background: true }))?.[0]

  // This one starts before the server listens.
  const early = await run(
    `touch go; until [ -s port ] && ${direct('$(cat port)')} 2>/dev/null; do sleep 0.1; done`,
  )
  expect(early).toMatch(/dev\n\[Exit code 0\]$/)
  const port = parseInt(await run('cat port'))
  expect(await run(direct('$(cat port)'))).toContain('dev')
  const pages = Array.from({ length: 6 }, async () => (await fetch(`http://127.0.0.1:${port}/big`)).text())
  expect((await Promise.all(pages)).map(({ length }) => length)).toEqual(Array(6).fill(3e6))
  expect(reach).not.toHaveBeenCalled()

  const otherSession = { ...context, outputFolder: `${context.outputFolder}-2` }
  expect((await runInside(direct(port), otherSession)).text).toContain('refused')

  await runTool(shellJobTool, { action: 'stop', id }, context)
  await expect(fetch(`http://127.0.0.1:${port}`)).rejects.toThrow('fetch failed')
})
