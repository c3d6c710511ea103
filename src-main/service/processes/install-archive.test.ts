import { join } from 'node:path'
import { statSync } from 'node:fs'
import { strToU8, type Zippable, zipSync } from 'fflate'
import { expect, it, onTestFinished, vi } from 'vitest'
import { MAX_UPLOAD_BYTES } from '@shared/packages'
import { serve, type TarEntry, tarOf } from '../../processes/install/testing/sources'
import { startServer } from '../../server/server'
import { tempFolder } from '../../testing/temp'
import { treeOf } from '../../testing/tree'
import { definition, startInstaller } from '../testing/install-bench'

const TOP: TarEntry = { path: 'process.yaml', content: definition() }
const saved = (name: string, bytes: Buffer): string => join(tempFolder({ [name]: bytes }), name)
const unix = (content: string, mode: number): Zippable[string] => [
  strToU8(content),
  { os: 3, attrs: mode << 16 },
]
const zipOf = (files: Zippable = {}): Buffer =>
  Buffer.from(zipSync({ 'process.yaml': strToU8(definition()), ...files }))

const WRAPPED: TarEntry[] = [
  { path: './pack-1/', type: 'Directory' },
  { path: './pack-1/empty/', type: 'Directory' },
  { path: './pack-1/process.yaml', content: definition() },
  { path: './pack-1/._process.yaml', content: 'fork' },
  { path: './pack-1/bin/März.sh', content: 'run', mode: 0o4755 },
]

it.each([
  ['pack.tgz', tarOf([...WRAPPED, { path: 'pack-1/link', type: 'SymbolicLink', linkpath: 'bin/März.sh' }])],
  [
    'unpacked.tar.gz',
    tarOf([...WRAPPED, { path: 'pack-1/link', type: 'Link', linkpath: './pack-1/bin/März.sh' }], {
      gzip: false,
    }),
  ],
  [
    'pack.zip',
    Buffer.from(
      zipSync({
        '__MACOSX/pack/._process.yaml': strToU8('fork'),
        'pack\\empty\\': new Uint8Array(),
        'pack\\process.yaml': strToU8(definition()),
        'pack/bin/März.sh': unix('run', 0o100755),
        'pack/link': unix('bin/März.sh', 0o120777),
      }),
    ),
  ],
])('%s gives the same package', async (name, bytes) => {
  const loom = await startInstaller()
  await loom.install(saved(name, bytes))
  const folder = join(loom.home, 'processes/quotes')
  expect(Object.keys(treeOf(folder)).sort()).toEqual([
    '.loom-origin.json',
    'bin',
    'bin/März.sh',
    'empty',
    'link',
    'process.yaml',
  ])
  expect(loom.installed('link')).toBe('run')
  expect(statSync(join(folder, 'bin/März.sh')).mode & 0o4100).toBe(0o100)
})

it('refuses an archive that leads outside, is too large or is damaged, and leaves nothing', async () => {
  const loom = await startInstaller()
  const outside = tempFolder()
  const stating = (bytes: number): Buffer => {
    const zip = zipOf({ big: new Uint8Array(100_000) })
    zip.writeUInt32LE(bytes, zip.lastIndexOf('PK\x01\x02') + 24)
    return zip
  }
  const flipped = zipOf({ a: [strToU8('original'), { level: 0 }] })
  flipped.write('x', flipped.indexOf('original'))

  for (const [bytes, message] of [
    [tarOf([TOP, { path: '../x' }]), 'leads outside'],
    [tarOf([TOP, { path: `${outside}/x` }]), 'leads outside'],
    [tarOf([TOP, { path: 'a', type: 'SymbolicLink', linkpath: outside }, { path: 'a/x' }]), 'leads outside'],
    [tarOf([TOP, { path: 'a', type: 'Link', linkpath: '../x' }]), 'leads outside'],
    [tarOf([TOP, { path: 'a', type: 'CharacterDevice' }]), 'is a device'],
    [tarOf([TOP, { path: 'a', size: 2 ** 32 }]), 'too large'],
    [tarOf([TOP]).subarray(0, 60), 'is damaged'],
    [tarOf([TOP, { path: 'a' }], { gzip: false }).subarray(0, 1024), 'is damaged'],
    [zipOf({ '..\\x': strToU8('') }), 'leads outside'],
    [zipOf({ 'C:/x': strToU8('') }), 'leads outside'],
    [zipOf({ a: unix('../x', 0o120777) }), 'leads outside'],
    [stating(2 ** 31), 'too large'],
    [stating(10), 'is damaged'],
    [flipped, 'is damaged'],
    [zipOf().subarray(0, 60), 'is damaged'],
    [Buffer.from('<html>'), 'no .zip'],
  ] as const)
    expect(await loom.refusalOf(saved('pack.zip', bytes))).toContain(message)
  expect([
    ...loom.namesIn('processes'),
    ...loom.namesIn('packages/staging'),
    ...Object.keys(treeOf(outside)),
  ]).toEqual([])
})

it('downloads an archive with its login, through a redirect', async () => {
  const loom = await startInstaller()
  const { url } = await serve(({ url, headers }, response) => {
    if (url === '/huge.zip') response.writeHead(200, { 'content-length': 2 ** 30 }).flushHeaders()
    else if (url === '/a.zip?token=s3cret') response.writeHead(302, { location: '/b' }).end()
    else if (url === '/b' && headers.authorization === `Basic ${btoa('me:s3cret')}`) response.end(zipOf())
    else response.writeHead(404).end()
  })
  const as = url.replace('//', '//me:s3cret@')
  expect((await loom.review(`${as}/a.zip?token=s3cret`)).origin).toMatchObject({
    kind: 'archive',
    source: `${url}/a.zip`,
  })
  expect(await loom.refusalOf(`${as}/none.zip`)).toContain(`Could not download ${url}/none.zip (status 404)`)
  expect(await loom.refusalOf(`${url}/huge.zip`)).toContain('too large')
})

it('takes an upload over HTTP, and refuses one past the limit by name', async () => {
  const loom = await startInstaller()
  const server = await startServer(loom.service, { port: 0, token: 't', interfaceFolder: tempFolder() })
  onTestFinished(() => server.close())
  const send = async (source: string, upload: string): Promise<unknown> => {
    const headers = { authorization: 'Bearer t', 'content-type': 'application/json' }
    return (
      await fetch(`${server.url}/package-reviews`, {
        method: 'POST',
        headers,
        body: JSON.stringify({ source, upload }),
      })
    ).json()
  }
  expect(await send('pack.zip', zipOf().toString('base64'))).toMatchObject({
    origin: { kind: 'upload', source: 'pack.zip' },
  })
  expect(await send('../a.yaml', btoa(definition('2')))).toMatchObject({
    definition: { version: '2' },
    origin: { source: 'a.yaml' },
  })
  expect(await send('a.zip', 'AAAA'.repeat(MAX_UPLOAD_BYTES / 3 + 2))).toMatchObject({
    error: { message: expect.stringContaining('An upload may have 50 MB') },
  })
})

it('names a way out where there is no git', async () => {
  const loom = await startInstaller()
  vi.stubEnv('PATH', tempFolder())
  expect(await loom.refusalOf('acme/packs')).toContain('Install git, or download the repository as a .zip')
})
