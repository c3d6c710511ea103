import { lookup } from 'node:dns/promises'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { isPrivateAddress, literalDestination, resolveDestination } from './addresses'

vi.mock('node:dns/promises', () => ({ lookup: vi.fn() }))

const PRIVATE = `127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254
  100.64.0.1 100.100.100.200 192.0.0.192 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 [::1] fe80::1 fe80::1%eth0
  fc00::1 fd00:ec2::254 fec0::1 ff02::1 ::7f00:1 ::ffff:0:a00:1 64:ff9b:1::1 2001::1 2001:db8::1 0x7f.1 not-an-address`
const PUBLIC = '8.8.8.8 172.15.0.1 172.32.0.1 100.128.0.1 2606:4700::1111 [2a00:1450::1] 64:ff9b::808:808'

test.each(PRIVATE.split(/\s+/))('%s is private', (ip) => expect(isPrivateAddress(ip)).toBe(true))
test.each(PUBLIC.split(' '))('%s is public', (ip) => expect(isPrivateAddress(ip)).toBe(false))

test('an IPv4 address inside an IPv6 one is judged as itself', () => {
  fc.assert(
    fc.property(fc.oneof(fc.ipV4(), fc.constantFrom('127.0.0.1', '169.254.169.254')), (ip) => {
      const hex = Buffer.from(ip.split('.').map(Number)).toString('hex').replace(/^..../, '$&:')
      for (const form of [`::ffff:${ip}`, `::FFFF:${hex}`, `64:ff9b::${hex}`, `2002:${hex}::1`])
        expect(isPrivateAddress(form), form).toBe(isPrivateAddress(ip))
    }),
    { seed: 1 },
  )
})

test.each([
  ['LocalHost.', 'localhost', '127.0.0.1'],
  ['app.localhost', 'app.localhost', '127.0.0.1'],
  ['2130706433', '127.0.0.1', '127.0.0.1'],
  ['0xa.1', '10.0.0.1', '10.0.0.1'],
  ['::1', '[::1]', '::1'],
  ['[FE80::1]', '[fe80::1]', 'fe80::1'],
  ['8.8.8.8', '8.8.8.8', undefined],
])('%s is judged with no lookup', async (written, host, privateAddress) => {
  expect(literalDestination(written, 80)).toEqual({ host, port: 80, privateAddress })
  expect((await resolveDestination(written, 80)).destination).toEqual({ host, port: 80, privateAddress })
  expect(lookup).not.toHaveBeenCalled()
})

test('one private address makes a name private, and a name that does not resolve has none', async () => {
  vi.mocked(lookup)
    .mockResolvedValueOnce([{ address: '8.8.8.8' }, { address: '10.0.0.7' }] as never)
    .mockRejectedValueOnce(new Error('ENOTFOUND'))
  expect(await resolveDestination('Mixed.test', 443)).toEqual({
    destination: { host: 'mixed.test', port: 443, privateAddress: '10.0.0.7' },
    addresses: ['8.8.8.8', '10.0.0.7'],
  })
  expect(await resolveDestination('none.test', 443)).toEqual({
    destination: { host: 'none.test', port: 443 },
    addresses: [],
  })
})
