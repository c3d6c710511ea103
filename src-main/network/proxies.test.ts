import { expect, test } from 'vitest'
import { DIRECT, routeByEnvironment, routesFromPac } from './proxies'

const PROXY = 'http://proxy.test:3128'
const except = (NO_PROXY: string) => ({ ALL_PROXY: PROXY, NO_PROXY })

test.each<[string, NodeJS.ProcessEnv, string | undefined]>([
  ['https://a.test', {}, undefined],
  ['https://a.test', { HTTPS_PROXY: PROXY, HTTP_PROXY: 'http://other.test' }, PROXY],
  ['https://a.test', { https_proxy: 'proxy.test:3128' }, PROXY],
  ['https://a.test', { https_proxy: '', HTTPS_PROXY: PROXY }, PROXY],
  ['https://a.test', { http_proxy: PROXY }, PROXY],
  ['http://a.test', { HTTPS_PROXY: PROXY }, undefined],
  ['http://localhost:11434', except(''), DIRECT],
  ['http://127.8.0.1', except(''), DIRECT],
  ['http://[::1]:1234', except(''), DIRECT],
  ['http://0.0.0.0:8000', except(''), DIRECT],
  ['http://127.0.0.1.a.test', except(''), PROXY],
  ['https://a.test', except('*'), DIRECT],
  ['https://api.a.test', except('b.test, .A.test'), DIRECT],
  ['https://a.test', { all_proxy: PROXY, no_proxy: '*.a.test' }, DIRECT],
  ['https://nota.test', except('a.test,'), PROXY],
  ['https://a.test', except('a.test:443'), DIRECT],
  ['https://a.test', except('a.test:8443'), PROXY],
  ['http://192.0.2.7:11434', except('192.0.2.0/24'), DIRECT],
  ['http://192.0.2.7', except('192.0.2.128/25,192.0.2.0/99'), PROXY],
])('%s with %j goes by %s', (url, env, route) => {
  expect(routeByEnvironment(new URL(url), env)).toBe(route)
})

test.each([
  ['', [DIRECT]],
  ['PROXY proxy.test:3128; DIRECT', [PROXY, DIRECT]],
  ['QUIC a.test:443;HTTPS b.test:443;SOCKS5 c.test:1080', ['https://b.test:443', 'socks5://c.test:1080']],
])("the system's answer %j gives %j", (answer, routes) => {
  expect(routesFromPac(answer)).toEqual(routes)
})

test('a proxy of an unknown kind is not bypassed in silence', () => {
  expect(() => routesFromPac('QUIC a.test:443')).toThrow(/HTTPS_PROXY/)
})
