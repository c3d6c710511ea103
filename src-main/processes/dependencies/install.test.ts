import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import satisfies from 'semver/functions/satisfies.js'
import { Header } from 'tar'
import { expect, test, vi } from 'vitest'
import { archive } from '../../runner/testing/packages'
import { tempFolder } from '../../testing/temp'
import { installDependencies } from './install'
import { dependenciesOf } from './manifest'
import { type Published, startRegistry } from './testing/registry'
import { LIMITS } from './unpack'

function packageWith(manifest: object, files: Record<string, string | Buffer> = {}) {
  return tempFolder({ 'package.json': JSON.stringify(manifest), ...files })
}

function install(folder: string, signal = new AbortController().signal) {
  return installDependencies(folder, { home: folder, env: process.env, fetch, report: () => {}, signal })
}

const importIn = (folder: string, name: string) => createRequire(join(folder, 'index.js'))(name)
const installed = (folder: string) => readdirSync(join(folder, 'node_modules'))

test('dependencies go into the package, with theirs, and two versions of one each reach who asked for it', async () => {
  await startRegistry(
    { name: 'shared', version: '1.0.0' },
    { name: 'shared', version: '1.4.0' },
    { name: 'shared', version: '2.0.0' },
    { name: 'host', version: '3.0.0' },
    {
      name: '@scope/plugin',
      version: '1.0.0',
      dependencies: { shared: '^1.0.0' },
      peerDependencies: { host: '*', absent: '*' },
      peerDependenciesMeta: { absent: { optional: true } },
      files: { 'index.js': "module.exports = [require('shared'), require('host')]" },
    },
  )
  const folder = packageWith({
    dependencies: { '@scope/plugin': 'latest', shared: '', old: 'npm:shared@~1.0' },
    devDependencies: { absent: '1' },
  })
  expect(await install(folder)).toEqual([])
  expect(['@scope/plugin', 'shared', 'old'].map((name) => importIn(folder, name))).toEqual([
    ['shared@1.4.0', 'host@3.0.0'],
    'shared@2.0.0',
    'shared@1.0.0',
  ])
  expect(installed(folder)).toEqual(['@scope', 'host', 'old', 'shared'])
})

test('every package finds a version that fits what it asked for, in any graph', async () => {
  const registry = await startRegistry()
  const names = ['a', 'b', 'c', 'd']
  const ranges = fc.dictionary(fc.constantFrom(...names), fc.constantFrom('^1', '^2', '*'), { maxKeys: 3 })
  const graph = fc.array(ranges, { minLength: 9, maxLength: 9 })
  function check(folder: string, seen = new Set<string>()) {
    if (seen.has(folder)) return
    seen.add(folder)
    const manifestIn = (at: string) => JSON.parse(readFileSync(join(at, 'package.json'), 'utf8'))
    for (const [name, range] of Object.entries<string>(manifestIn(folder).dependencies)) {
      const found = join(createRequire(join(folder, 'index.js')).resolve(`${name}/package.json`), '..')
      expect(satisfies(manifestIn(found).version, range)).toBe(true)
      check(found, seen)
    }
  }
  await fc.assert(
    fc.asyncProperty(graph, async ([top, ...rest]) => {
      // Cycles are kept within one major version, as no folder of folders can hold any other.
      const published = rest.map((asked, index): Published => {
        const [name = '', major] = [names[index >> 1], 1 + (index % 2)]
        const dependencies = Object.entries(asked).map(([other, range]) => [
          other,
          other > name ? range : '*',
        ])
        return { name, version: `${major}.0.0`, dependencies: Object.fromEntries(dependencies) }
      })
      registry.publish(...published)
      const folder = packageWith({ dependencies: top })
      await install(folder)
      check(folder)
    }),
    { seed: 7, numRuns: 25 },
  )
})

test('no install script runs, and the user hears which dependency has one', async () => {
  const marker = join(tempFolder(), 'ran')
  const scripts = Object.fromEntries(
    ['preinstall', 'postinstall', 'prepare'].map((key) => [key, `touch ${marker}`]),
  )
  await startRegistry({ name: 'native', version: '1.0.0', scripts })
  const folder = packageWith({ scripts, dependencies: { native: '1' } })
  expect(await install(folder)).toEqual([expect.stringMatching(/"native" has an install script/)])
  expect(existsSync(marker)).toBe(false)
})

test('a lockfile decides the version, and its checksum is held against the archive', async () => {
  await startRegistry({ name: 'a', version: '1.0.0' }, { name: 'a', version: '1.1.0' })
  const locked = (pin: object) =>
    packageWith(
      { dependencies: { a: '^1' } },
      { 'package-lock.json': JSON.stringify({ packages: { '': {}, 'node_modules/a': pin } }) },
    )
  const folder = locked({ version: '1.0.0' })
  await install(folder)
  expect(importIn(folder, 'a')).toBe('a@1.0.0')
  await expect(install(locked({ version: '1.0.0', integrity: 'sha512-AAAA' }))).rejects.toThrow(/checksum/)

  const broken = packageWith({ dependencies: { a: '^1' } }, { 'package-lock.json': '<<<<<<< HEAD' })
  expect(await install(broken)).toEqual([expect.stringMatching(/package-lock.json is broken/)])
})

test('an optional dependency is left out where it is for another system or cannot be had', async () => {
  const registry = await startRegistry(
    { name: 'here', version: '1.0.0', os: [process.platform], cpu: ['!mips'] },
    { name: 'there', version: '1.0.0', os: [`!${process.platform}`] },
    { name: 'torn', version: '1.0.0' },
  )
  registry.files.set('/torn/-/torn-1.0.0.tgz', Buffer.from('torn'))
  const folder = packageWith({ optionalDependencies: { here: '1', there: '1', gone: '1', torn: '1' } })
  expect((await install(folder)).join('\n')).toMatch(/left out.*"gone".*404.*\n.*left out.*"torn"/)
  expect(installed(folder)).toEqual(['here'])
  await expect(install(packageWith({ dependencies: { there: '1' } }))).rejects.toThrow(
    'not made for this system',
  )
})

test('a dependency that is optional for one package is still required by another', async () => {
  const registry = await startRegistry(
    { name: 'torn', version: '1.0.0' },
    { name: 'wants', version: '1.0.0', optionalDependencies: { torn: '1' } },
    { name: 'needs', version: '1.0.0', dependencies: { torn: '1' } },
  )
  registry.files.set('/torn/-/torn-1.0.0.tgz', Buffer.from('torn'))
  for (const manifest of [
    { dependencies: { wants: '1', needs: '1' } },
    { dependencies: { needs: '1' }, optionalDependencies: { torn: '1' } },
  ])
    await expect(install(packageWith(manifest))).rejects.toThrow('"torn"')

  const half = archive({ 'index.js': '', 'package.json': '{' })
  const folder = packageWith({ optionalDependencies: { half: 'file:half.tgz' } }, { 'half.tgz': half })
  expect(await install(folder)).toEqual([expect.stringContaining('left out')])
  expect(installed(folder)).toEqual([])
})

test('a folder or an archive within the package, and an archive by its URL, need no registry entry', async () => {
  const registry = await startRegistry()
  registry.files.set('/far.tgz', archive({ 'index.js': "module.exports = 'far'" }))
  const folder = packageWith(
    {
      dependencies: { one: 'file:vendor/one', packed: './vendor/packed.tgz', far: `${registry.url}/far.tgz` },
    },
    {
      'vendor/one/package.json': '{"dependencies":{"two":"file:../two"}}',
      'vendor/one/index.js': "module.exports = require('two')",
      'vendor/two/index.js': "module.exports = 'two'",
      'vendor/packed.tgz': archive({ 'index.js': "module.exports = 'packed'" }),
    },
  )
  await install(folder)
  expect(['one', 'packed', 'far'].map((name) => importIn(folder, name))).toEqual(['two', 'packed', 'far'])
})

test.for([
  ['a', 'github:owner/repo', /has to be built/],
  ['a', 'owner/repo', /has to be built/],
  ['a', 'git+https://example.com/a.git', /has to be built/],
  ['a', 'workspace:*', /has to be built/],
  ['a', 'file:../a', /outside the package/],
  ['a', 'file:.', /outside the package/],
  ['a', 'file:link', /outside the package/],
  ['a', 'file:vendor/a', /no such file/],
  ['../a', '1', /no name of an npm package/],
  ['a', 'npm:../b@1', /no name of an npm package/],
] as const)('the review refuses %s from %s', async ([name, range, why]) => {
  const folder = packageWith({ dependencies: { [name]: range } })
  symlinkSync(tempFolder(), join(folder, 'link'))
  await expect(dependenciesOf(folder)).rejects.toThrow(why)
})

test('package.json reads the same however it was saved, and a broken one is named', async () => {
  const text = '{\r\n  "dependencies": { "a": "^1" }\r\n}\r\n'
  for (const bytes of [Buffer.from(`\ufeff${text}`), Buffer.from(`\ufeff${text}`, 'utf16le')])
    expect(await dependenciesOf(tempFolder({ 'package.json': bytes }))).toEqual([{ name: 'a', range: '^1' }])
  expect(await dependenciesOf(tempFolder())).toEqual([])
  for (const broken of ['{,}', '{"dependencies":{"a":1}}'])
    await expect(dependenciesOf(tempFolder({ 'package.json': broken }))).rejects.toThrow(
      'package.json that cannot be read',
    )
})

test('what cannot be installed is named, with the way out', async () => {
  const registry = await startRegistry(
    { name: 'a', version: '1.0.0' },
    { name: 'sly', version: '1.0.0', dependencies: { b: 'file:../../vendor' } },
    { name: 'x', version: '1.0.0', dependencies: { y: '1' } },
    { name: 'y', version: '1.0.0', dependencies: { x: '2' } },
    { name: 'x', version: '2.0.0', dependencies: { y: '2' } },
    { name: 'y', version: '2.0.0', dependencies: { x: '1' } },
  )
  const failure = (dependencies: object) => expect(install(packageWith({ dependencies }))).rejects
  await failure({ a: '^2' }).toThrow('"a" has no version that fits ^2. The latest is 1.0.0.')
  await failure({ nobody: '1' }).toThrow(/"nobody" \(status 404\). Check its name/)
  await failure({ sly: '1' }).toThrow('must come from the registry')
  await failure({ x: '1' }).toThrow('more than 20 levels')
  registry.faults.push('web-page')
  await failure({ a: '1' }).toThrow(/a web page came instead.*and try again\.$/)
})

test('an archive leaves no link and nothing outside its folder, and one that is too large is refused', async () => {
  function entries(...headers: ConstructorParameters<typeof Header>[0][]) {
    const blocks = headers.map((header) => {
      const block = Buffer.alloc(512)
      new Header(header).encode(block)
      return block
    })
    const folder = packageWith(
      { dependencies: { a: 'file:a.tgz' } },
      { 'a.tgz': gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)])) },
    )
    return folder
  }
  const linked = entries(
    { path: 'package/link', type: 'SymbolicLink', linkpath: tempFolder(), size: 0 },
    { path: 'package/index.js', type: 'File', size: 0, mode: 0 },
  )
  await install(linked)
  expect(readdirSync(join(linked, 'node_modules/a'))).toEqual(['index.js'])

  const escaping = entries({ path: 'package/../../out.js', type: 'File', size: 0 })
  await expect(install(escaping)).rejects.toThrow('Could not unpack the dependency "a"')
  expect(existsSync(join(escaping, 'out.js'))).toBe(false)
  await expect(install(entries({ path: 'index.js', type: 'File', size: 0 }))).rejects.toThrow('"npm pack"')
  await expect(
    install(entries({ path: 'package/big', type: 'File', size: LIMITS.bytes + 1 })),
  ).rejects.toThrow('more than 500 MB')
})

test("the user's .npmrc names the registries, and a token goes to its own alone", async () => {
  const own = await startRegistry({ name: '@firm/a', version: '1.0.0', dependencies: { b: '1' } })
  const usual = await startRegistry({ name: 'b', version: '1.0.0' })
  const npmrc = `; mine\r\nregistry = ${usual.url}/\r\n@firm:registry=${own.url}\r\n${own.url.slice(5)}/:_authToken=\${FIRM_TOKEN}\r\n`
  vi.stubEnv('npm_config_userconfig', join(tempFolder({ npmrc }), 'npmrc'))
  vi.stubEnv('npm_config_registry', '')
  vi.stubEnv('NPM_CONFIG_REGISTRY', '')
  vi.stubEnv('FIRM_TOKEN', 'secret')
  await install(packageWith({ dependencies: { '@firm/a': '1' } }, { '.npmrc': `registry=${own.url}` }))
  expect(own.requests.map(({ authorization }) => authorization)).toEqual(['Bearer secret', 'Bearer secret'])
  expect(usual.requests.map(({ authorization }) => authorization)).toEqual([undefined, undefined])
})

test('a cancel ends a download that hangs', async () => {
  const registry = await startRegistry({ name: 'a', version: '1.0.0' })
  registry.faults.push('ignore-range', { hangAfter: 10 })
  const cancel = new AbortController()
  const installing = install(packageWith({ dependencies: { a: '1' } }), cancel.signal)
  await vi.waitUntil(() => registry.requests.length === 2)
  cancel.abort(new Error('cancelled'))
  await expect(installing).rejects.toThrow('cancelled')
})
