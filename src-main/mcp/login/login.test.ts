import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { HIDDEN_KEY, hideKeys } from '../../known-keys'
import { tempFolder } from '../../testing/temp'
import type { ServerEntry } from '../entry'
import type { McpPool } from '../pool'
import { startGuardedServer } from '../testing/guarded-server'
import { startSite } from '../testing/http-servers'
import { callOn, entryFor, openPool } from '../testing/pool'

const echo = (pool: McpPool, entry: ServerEntry) => callOn(pool.connection(entry), 'echo', { text: 'Hi' })
const browse = async (page: string | URL) => (await fetch(page)).text()
const wayBack = (page: string) => new URL(new URL(page).searchParams.get('redirect_uri') ?? '')

async function signedIn() {
  const [server, home] = [await startGuardedServer(), tempFolder()]
  const [pool, entry] = [openPool(home), entryFor({ url: server.url })]
  await browse(await pool.login(entry))
  await pool.connection(entry).settled()
  return { server, home, pool, entry }
}

test('a sign-in connects the server, holds for the next Loom and that address alone, and can be ended', async () => {
  const [server, home] = [await startGuardedServer(), tempFolder()]
  const [pool, other] = [openPool(home), openPool(home)]
  const entry = entryFor({ url: server.url, headers: { 'X-Team': 'blue' } })
  for (const each of [pool, other]) await expect(echo(each, entry)).rejects.toThrow(/did not run.*sign in/)
  expect(pool.connection(entry).state).toBe('needs_login')
  expect(server.authority.requests).toEqual([])

  const page = await pool.login(entry)
  expect(await browse(`${wayBack(page).href}?code=stolen&state=guess`)).toContain('not the sign-in')
  expect(await browse(page)).toContain('You are signed in')
  await expect.poll(() => pool.connection(entry).state).toBe('ready')
  await expect(browse(wayBack(page))).rejects.toThrow('fetch failed')
  expect(await echo(other, entry)).toBe('Hi')
  expect(server.state.issued.map(hideKeys)).toEqual([HIDDEN_KEY, HIDDEN_KEY])
  expect(server.authority.requests.filter(({ headers }) => headers.has('x-team'))).toEqual([])
  await expect(echo(pool, entryFor({ url: `${server.url}/other` }, { name: 'other' }))).rejects.toThrow(
    'sign in',
  )

  await pool.logout(entry)
  expect(readFileSync(join(home, 'keys.json'), 'utf8')).toBe('[]\n')
  for (const each of [pool, other]) await expect(echo(each, entry)).rejects.toThrow('sign in')
})

test('two Looms whose token has expired renew it once between them', async () => {
  const { server, home, pool, entry } = await signedIn()
  const other = openPool(home)
  await other.connection(entry).settled()
  server.access.clear()
  expect(await Promise.all([pool, other, pool, other].map((each) => echo(each, entry)))).toEqual(
    Array(4).fill('Hi'),
  )
  expect([server.state.refreshes, server.calls.length]).toEqual([1, 4])
})

test('a token is renewed before it expires', async () => {
  const { server, pool, entry } = await signedIn()
  server.access.clear()
  server.state.expiresIn = -1
  await echo(pool, entry)
  server.state.expiresIn = 3600
  await echo(pool, entry)
  await echo(pool, entry)
  expect(server.state.refreshes).toBe(2)
})

test('a sign-in outlasts an authorization server that is down, but not its refusal', async () => {
  const { server, pool, entry } = await signedIn()
  server.access.clear()
  server.state.isDown = true
  await expect(echo(pool, entry)).rejects.toThrow(/did not run.*could not be renewed/)
  server.state.isDown = false
  expect(await echo(pool, entry)).toBe('Hi')

  server.access.clear()
  server.refresh.clear()
  await expect(echo(pool, entry)).rejects.toThrow('asks you to sign in')
  expect(await pool.isSignedIn(entry)).toBe(false)
})

test('a server that asks for more rights gets them on top of those before', async () => {
  const { server, pool, entry } = await signedIn()
  server.state.scope = 'write'
  await expect(echo(pool, entry)).rejects.toThrow('more rights')
  const page = await pool.login(entry)
  expect(new URL(page).searchParams.get('scope')).toBe('read write')
  await browse(page)
  expect(await echo(pool, entry)).toBe('Hi')
})

test('a client that the user registered signs in on its port, where Loom cannot register', async () => {
  const server = await startGuardedServer({ client: { id: 'loom', secret: 's3' } })
  const pool = openPool()
  await expect(pool.login(entryFor({ url: server.url }))).rejects.toThrow('give "client_id"')

  const squatter = await startSite(() => new Response())
  const callback_port = Number(new URL(squatter.origin).port)
  const oauth = { client_id: 'loom', client_secret: 's3', scope: 'read more', callback_port }
  const entry = entryFor({ url: server.url, oauth })
  await expect(pool.login(entry)).rejects.toThrow(/"callback_port".*EADDRINUSE/)
  await squatter.close()
  const page = await pool.login(entry)
  expect(wayBack(page).href).toBe(`http://localhost:${callback_port}/callback`)
  await browse(page)
  server.access.clear()
  expect(await echo(pool, entry)).toBe('Hi')
  expect([...server.access.values()]).toEqual(['read more'])
})

test('a refused sign-in shows in the status, and no listener outlives its sign-in or Loom', async () => {
  const [pool, entry] = [openPool(), entryFor({ url: (await startGuardedServer()).url })]
  const [first, second] = [await pool.login(entry), await pool.login(entry)]
  await expect(browse(wayBack(first))).rejects.toThrow('fetch failed')
  await browse(
    `${wayBack(second).href}?error=access_denied&state=${new URL(second).searchParams.get('state')}`,
  )
  expect(pool.connection(entry)).toMatchObject({
    state: 'needs_login',
    problem: expect.stringContaining('access_denied'),
  })

  const third = await pool.login(entry)
  await pool.close()
  await expect(browse(wayBack(third))).rejects.toThrow('fetch failed')
})

test('only a web page is handed out, and a server without a sign-in says so', async () => {
  const { url } = await startGuardedServer({ metadata: { authorization_endpoint: 'file:///sign-in' } })
  await expect(openPool().login(entryFor({ url }))).rejects.toThrow('not a web address')
  const plain = await startSite(({ url }) => new Response(null, { status: url.endsWith('/mcp') ? 401 : 404 }))
  await expect(openPool().login(entryFor({ url: `${plain.origin}/mcp` }))).rejects.toThrow(
    'offers no sign-in',
  )
})
