import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { CliRun } from '../../cli/testing/run-cli'
import { createFixture } from '../../service/testing/fixture'
import { kit, SPAWNS, stillRunning, toolSource } from './testing/source'

/** Answers every tunnelled request itself, with the host that was asked for. */
async function startProxy(): Promise<string> {
  const proxy = createServer((request, response) => response.end(`Proxied ${request.headers.host}`))
  proxy.on('connect', (_request, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    proxy.emit('connection', socket)
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => proxy.close().closeAllConnections())
  return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`
}

test('from the built command, a tool has the proxy and no keys, and outlives neither its call nor Loom', async () => {
  const start = `${SPAWNS}; fs.writeFileSync(name, JSON.stringify([process.pid, ...started]))`
  const look = `const name: string = 'left'; ${start}
return cp.execSync('env') + await (await fetch('http://rates.invalid/')).text()`
  const spin = `const name = 'busy'; ${start}; for (;;);`
  const fixture = await createFixture({
    ...kit({ 'a.ts': toolSource('look', look), 'b.js': toolSource('spin', spin) }),
    moreModels: { spare: { api_key_env: 'MY_MODEL' } },
  })
  const { server, read, resultsSent } = fixture
  server.script(...['look', 'spin'].map((name) => ({ calls: [{ name, arguments: {} }] })))
  const env = { TERM: 'xterm', OPENAI_API_KEY: 'a', MY_MODEL: 'b', OWN_TOKEN: 'c', no_proxy: '127.0.0.1' }
  const run = new CliRun(fixture, ['cowork', '-p', 'Go'], { ...env, http_proxy: await startProxy() })
  run.child.stdin.end()
  await expect.poll(() => read('busy')).toMatch(/]$/)

  const lines = resultsSent()[0]?.split('\n')
  expect(lines).toEqual(expect.arrayContaining(['OWN_TOKEN=c', 'Proxied rates.invalid']))
  expect(lines?.filter((line) => /^(OPENAI_API_KEY|MY_MODEL|ELECTRON_RUN_AS_NODE)=/.test(line))).toEqual([])
  const running = (name: string) => stillRunning(JSON.parse(read(name) ?? ''))
  expect(await running('left')).toEqual([])
  expect(await running('busy')).toHaveLength(3)
  run.child.kill('SIGKILL')
  await expect.poll(() => running('busy')).toEqual([])
})
