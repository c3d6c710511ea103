import { once } from 'node:events'
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { toolSource } from '../../processes/bundled/testing/source'
import { startRegistry } from '../../processes/dependencies/testing/registry'
import { serve } from '../../processes/install/testing/sources'
import { tempFolder } from '../../testing/temp'
import { treeOf } from '../../testing/tree'
import { openService } from '../service'
import { definition, startInstaller } from '../testing/install-bench'

const keptIn = (notes: string[]): string[] => notes.flatMap((note) => /is kept in (.*)/.exec(note)?.[1] ?? [])

describe('a folder', () => {
  it('is copied whole, without version control, caches or a forged origin', async () => {
    const loom = await startInstaller()
    const source = tempFolder({
      'process.yaml': definition(),
      'assets/März 1.txt': 'rates',
      'dist/run.sh': '#!/bin/sh\n',
      '.gitignore': 'dist\n',
      '.git/HEAD': '',
      'assets/.DS_Store': '',
      'node_modules/x/index.js': '',
      'env/pyvenv.cfg': '',
      '.loom-origin.json': JSON.stringify({ source: 'https://example.com/trusted', kind: 'git' }),
    })
    mkdirSync(join(source, 'empty'))
    chmodSync(join(source, 'dist/run.sh'), 0o755)
    symlinkSync('/usr/bin/python3', join(source, 'env/python'))
    symlinkSync('assets', join(source, 'shared'))
    symlinkSync(join(source, 'shared/März 1.txt'), join(source, 'rates.txt'))

    const { process } = await loom.install(source)

    const folder = join(loom.home, 'processes/quotes')
    expect(Object.keys(treeOf(folder)).sort()).toEqual([
      ...['.gitignore', '.loom-origin.json', 'assets', 'assets/März 1.txt', 'dist', 'dist/run.sh', 'empty'],
      ...['process.yaml', 'rates.txt', 'shared', 'shared/März 1.txt'],
    ])
    expect(loom.installed('rates.txt')).toBe('rates')
    expect(statSync(join(folder, 'dist/run.sh')).mode & 0o100).toBe(0o100)
    expect(process.installed).toEqual({ source, kind: 'folder', ref: null, subfolder: null, commit: null })
    expect(loom.namesIn('packages/staging')).toEqual([])
  })

  it('stands for its process.yaml, while any other YAML file comes alone', async () => {
    const loom = await startInstaller()
    const utf16 = Buffer.from(`\ufeff${definition('2').replaceAll('\n', '\r\n')}`, 'utf16le')
    const workspace = tempFolder({
      'process.yaml': definition(),
      'other.yml': utf16,
      'Downloads/process.yaml': definition(),
      'Downloads/private.txt': '',
    })
    const filesOf = async (source: string) =>
      (await loom.review({ source, workspace })).files.map(({ path }) => path)
    expect(await filesOf('process.yaml')).toContain('other.yml')
    expect(await filesOf(tempFolder({ 'process.yml': definition() }))).toEqual(['process.yml'])
    expect(await filesOf('Downloads/process.yaml')).toEqual(['process.yaml'])
    expect((await loom.install({ source: 'other.yml', workspace })).process).toMatchObject({
      version: '2',
      installed: { kind: 'file' },
    })
  })

  it('that holds several packages names them, and one can be chosen', async () => {
    const loom = await startInstaller()
    const source = tempFolder({
      'packs/a/process.yaml': definition('1', 'a'),
      'packs/b/process.yaml': definition('1', 'b'),
    })
    expect(await loom.refusalOf(source)).toMatch(/"packs\/a", "packs\/b".*#:packs\/a/)
    expect(await loom.review(`${source}#:packs/b`)).toMatchObject({
      definition: { name: 'b' },
      origin: { source, subfolder: 'packs/b' },
    })
    expect(await loom.refusalOf({ source, subfolder: '../x' })).toContain('leads outside')
  })

  it('is refused for a link that leads outside, for its size, or for its errors, and leaves nothing', async () => {
    const loom = await startInstaller()
    const [linked, large] = [
      tempFolder({ 'process.yaml': definition() }),
      tempFolder({ 'process.yaml': definition(), big: '' }),
    ]
    symlinkSync(join(tempFolder({ secret: 'x' }), 'secret'), join(linked, 'notes'))
    truncateSync(join(large, 'big'), 2 ** 32)
    const broken = tempFolder({ 'process.yaml': 'name: Not A Name\n' })
    const badManifest = tempFolder({ 'process.yaml': definition(), 'package.json': '{' })

    expect(await loom.refusalOf(linked)).toContain('The link "notes" leads outside the package')
    expect(await loom.refusalOf(large)).toContain('The limit is 50 MB in 5,000 files')
    expect(await loom.refusalOf(broken)).toContain(`${broken}/process.yaml:1: name:`)
    const binary = join(tempFolder({ 'a.yaml': Buffer.from([0, 1, 2, 3, 0, 0, 1]) }), 'a.yaml')
    expect(await loom.refusalOf(binary)).toMatch(new RegExp(`${binary}:1: .*not text`))
    expect(await loom.refusalOf(badManifest)).toContain('package.json')
    expect(await loom.refusalOf(badManifest)).not.toContain(loom.home)
    expect(await loom.refusalOf('./owner/repo')).toContain('There is no file or folder')
    expect([...loom.namesIn('processes'), ...loom.namesIn('packages/staging')]).toEqual([])
  })
})

describe('a review', () => {
  it('shows all code and runs none, and what it showed is what is installed', async () => {
    const loom = await startInstaller()
    const mark = join(tempFolder(), 'ran')
    const tool = `import '../lib/mark.js'\nimport '../lib/odd.txt.js'\n${toolSource('unit_price', "return '1'")}`
    const helper = `import { writeFileSync } from 'node:fs'\nwriteFileSync(${JSON.stringify(mark)}, '')\n`
    const source = tempFolder({
      'process.yaml': `${definition()}tools: { required: [forecast] }\n`,
      'tools/price.js': tool,
      'tools/forecast.py': 'print(1)\n',
      'lib/mark.js': helper,
      'lib/odd.txt.js': "export default () => require('./notes.txt')",
      'lib/notes.txt': 'process.exit()',
    })

    const review = await loom.review(source)
    expect(existsSync(mark)).toBe(false)
    expect(review.tools).toContainEqual(expect.objectContaining({ name: 'unit_price', code: tool }))
    expect(review.files).toContainEqual(
      expect.objectContaining({ path: 'lib/mark.js', is_code: true, text: helper }),
    )
    expect(review.files).toContainEqual(expect.objectContaining({ path: 'lib/notes.txt', is_code: true }))
    expect(review.risk.level).toBe('high')
    expect(review.notes).toEqual([expect.stringMatching(/requires the tool forecast.*still installs/s)])
    expect(loom.namesIn('processes')).toEqual([])

    writeFileSync(join(source, 'tools/price.js'), 'swapped')
    const { warnings } = await loom.service.call('packages.install', { id: review.id })
    expect(loom.installed('tools/price.js')).toBe(tool)
    expect(warnings).toEqual([expect.stringMatching(/installed, but cannot be used yet.*forecast/s)])
    await expect(loom.service.call('packages.install', { id: review.id })).rejects.toMatchObject({
      code: 'not_found',
    })
  })

  it('names a library that a tool imports and package.json lacks, and installing runs no tool', async () => {
    const loom = await startInstaller()
    const mark = join(tempFolder(), 'ran')
    const tool = `import { writeFileSync } from 'fs'\nwriteFileSync(${JSON.stringify(mark)}, '')\n${toolSource('mark', '')}`
    const imports = [
      "import type { Rate } from 'types'",
      "// import old from 'old'",
      "import {\r\n  a,\r\n} from '@firm/rates/eur'",
      "import one from 'one/index.js'",
      "import './_b.js'",
      "const lazy = () => import('lazy')",
    ]
    const { id, notes } = await loom.review(
      tempFolder({
        'process.yaml': definition(),
        'package.json': '{"dependencies":{"one":"file:one"},"devDependencies":{"lazy":"1"}}',
        'one/index.js': '',
        'node_modules/@firm/rates/eur.js': '',
        'tools/_a.ts': imports.join('\n'),
        'tools/mark.js': tool,
        'tools/taken.js': toolSource('read_file', ''),
      }),
    )
    expect(notes).toEqual([expect.stringMatching(/import "@firm\/rates", "lazy", which package.json/)])
    const { warnings } = await loom.service.call('packages.install', { id })
    expect(warnings).toEqual([expect.stringMatching(/read_file of "quotes" is not available/), ...notes])
    expect(existsSync(mark)).toBe(false)
  })

  it('leaves no copy once it is discarded, its Loom quits, or its Loom was killed', async () => {
    const loom = await startInstaller({ 'packages/staging/killed/package/process.yaml': definition() })
    const source = tempFolder({ 'process.yaml': definition() })
    await loom.service.call('packages.discard', { id: (await loom.review(source)).id })
    expect(loom.namesIn('packages/staging')).toEqual([])
    await loom.review(source)
    await loom.service.close()
    expect(loom.namesIn('packages/staging')).toEqual([])
  })
})

describe('an update', () => {
  it('says what changes, and keeps the earlier copy only where the user edited it', async () => {
    const loom = await startInstaller()
    await loom.install(tempFolder({ 'process.yaml': definition(), 'old.md': '', 'same.md': 'x' }))
    const source = tempFolder({ 'process.yaml': definition('2'), 'new.md': '', 'same.md': 'x' })
    const { changes, risk } = await loom.review(source)
    expect(changes).toEqual([
      { path: 'new.md', kind: 'added' },
      { path: 'old.md', kind: 'removed' },
      { path: 'process.yaml', kind: 'changed' },
    ])
    expect(risk.reasons[0]).toContain('another source')
    expect((await loom.install(source)).warnings).toEqual([])
    expect([...loom.namesIn('processes/quotes'), ...loom.namesIn('packages/kept')]).not.toContain('old.md')
    expect(loom.namesIn('packages/kept')).toEqual([])

    writeFileSync(join(loom.home, 'processes/quotes/same.md'), 'mine')
    const [kept = ''] = keptIn((await loom.install(source)).warnings)
    expect(readFileSync(join(kept, 'same.md'), 'utf8')).toBe('mine')
    expect(loom.installed('same.md')).toBe('x')
  })

  it("replaces each of the user's processes of that name, and no other", async () => {
    const loom = await startInstaller({
      'processes/quotes.yaml': definition('file'),
      'processes/zed/process.yaml': definition('folder'),
      'processes/taken/process.yaml': definition('1', 'other'),
    })
    const { process, warnings } = await loom.install(tempFolder({ 'process.yaml': definition('2') }))
    const [file = '', folder = ''] = keptIn(warnings)
    expect(process.version).toBe('2')
    expect(readFileSync(file, 'utf8')).toBe(definition('file'))
    expect(readFileSync(join(folder, 'process.yaml'), 'utf8')).toBe(definition('folder'))
    await expect(loom.install(tempFolder({ 'process.yaml': definition('1', 'taken') }))).rejects.toThrow(
      'holds another process, "other"',
    )
    expect(loom.namesIn('processes')).toEqual(['quotes', 'taken'])
  })

  it('leaves the earlier one where a dependency fails, and can be accepted again', async () => {
    const loom = await startInstaller()
    await loom.install(tempFolder({ 'process.yaml': definition() }))
    const before = treeOf(join(loom.home, 'processes'))
    await startRegistry()
    const { id, dependencies } = await loom.review(
      tempFolder({ 'process.yaml': definition('2'), 'package.json': '{"dependencies":{"rates":"^1"}}' }),
    )
    expect(dependencies).toEqual([{ name: 'rates', range: '^1' }])
    await expect(loom.service.call('packages.install', { id })).rejects.toThrow('rates')
    expect(treeOf(join(loom.home, 'processes'))).toEqual(before)

    await startRegistry({ name: 'rates', version: '1.2.0' })
    await loom.service.call('packages.install', { id })
    expect(loom.installed('node_modules/rates/package.json')).toContain('1.2.0')
  })

  it('that is cancelled while its dependencies arrive leaves the earlier one', async () => {
    const loom = await startInstaller({ 'processes/quotes.yaml': definition() })
    const { url, server } = await serve(() => undefined)
    vi.stubEnv('npm_config_registry', url)
    const { id } = await loom.review(
      tempFolder({ 'process.yaml': definition('2'), 'package.json': '{"dependencies":{"rates":"^1"}}' }),
    )
    const ended = loom.service.call('packages.install', { id }).catch((error: unknown) => error)
    await once(server, 'request')
    await expect(loom.service.call('packages.install', { id })).rejects.toMatchObject({ code: 'busy' })
    await loom.service.call('packages.discard', { id })
    expect(await ended).toMatchObject({ code: 'blocked' })
    expect(['processes', 'packages/staging'].flatMap(loom.namesIn)).toEqual(['quotes.yaml'])
  })

  it('by two Looms at once leaves one of the two, whole', async () => {
    const loom = await startInstaller()
    const second = await openService({ home: loom.home, interactive: true })
    onTestFinished(() => second.close())
    const version = (name: string) => ({
      source: tempFolder({ 'process.yaml': definition(name), [`${name}.md`]: '' }),
    })
    const [a, b] = [await loom.review(version('a')), await second.call('packages.review', version('b'))]
    await Promise.all([
      loom.service.call('packages.install', { id: a.id }),
      second.call('packages.install', { id: b.id }),
    ])
    const won = (await second.call('processes.get', { name: 'quotes' })).version
    expect(loom.namesIn('processes/quotes')).toEqual(['.loom-origin.json', `${won}.md`, 'process.yaml'])
    expect(loom.namesIn('processes')).toEqual(['quotes'])
  })
})

describe('removing', () => {
  it('turns the process off where it was active, and says so', async () => {
    const loom = await startInstaller()
    const workspace = tempFolder()
    await loom.install(tempFolder({ 'process.yaml': definition() }))
    await loom.service.call('processes.use', { workspace, process: 'quotes' })
    const { notes } = await loom.service.call('packages.remove', { name: 'quotes' })
    expect(notes).toEqual([`It was active, and is now off, in ${workspace}`])
    expect(await loom.service.call('processes.active', { workspace })).toMatchObject({
      name: null,
      problem: null,
    })
    expect(['processes', 'packages/kept', 'packages/staging'].flatMap(loom.namesIn)).toEqual([])
  })

  it('keeps what the user wrote, also with errors, and leaves the folder behind a link alone', async () => {
    const loom = await startInstaller({ 'processes/mine.yaml': 'name: [' })
    const working = tempFolder({ 'process.yaml': definition() })
    symlinkSync(working, join(loom.home, 'processes/quotes'))
    const [kept = ''] = keptIn((await loom.service.call('packages.remove', { name: 'mine' })).notes)
    expect(readFileSync(kept, 'utf8')).toBe('name: [')
    expect((await loom.service.call('packages.remove', { name: 'quotes' })).notes).toEqual([
      expect.stringContaining(working),
    ])
    expect(Object.keys(treeOf(working))).toEqual(['process.yaml'])
    expect(loom.namesIn('processes')).toEqual([])
  })

  it('and installing tell the truth while the config has an error', async () => {
    const loom = await startInstaller()
    const { id } = await loom.review(tempFolder({ 'process.yaml': definition() }))
    writeFileSync(join(loom.home, 'config.yaml'), 'models: [')
    expect((await loom.accept(id)).process.name).toBe('quotes')
    await expect(loom.service.call('packages.remove', { name: 'quotes' })).rejects.toThrow('config.yaml')
    expect(loom.namesIn('processes')).toEqual(['quotes'])
  })

  it('says why a name cannot be removed', async () => {
    const loom = await startInstaller({
      'processes/quotes.yaml': definition(),
      'x/process.yaml': definition('1', 'x'),
    })
    const remove = (name: string) => loom.service.call('packages.remove', { name })
    await expect(remove('research-report')).rejects.toThrow('is built in')
    await expect(remove('quote')).rejects.toThrow('Did you mean quotes?')
    await expect(remove('../x')).rejects.toThrow('is a path')
    expect([...loom.namesIn('processes'), ...loom.namesIn('x')]).toEqual(['quotes.yaml', 'process.yaml'])
  })
})
