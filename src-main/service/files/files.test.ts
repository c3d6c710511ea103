import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import type { Input } from '@shared/contract'
import { allItems } from '@shared/page'
import { removeFolder } from '../../testing/remove-folder'
import { tempFolder } from '../../testing/temp'
import { pdfOf, sample } from '../../tools/documents/testing/documents'
import { openService, type Service } from '../service'
import { bestOf } from './find'

let service: Service
beforeAll(async () => {
  const home = mkdtempSync(join(tmpdir(), 'loom-test-'))
  service = await openService({ home, interactive: true })
  return async () => {
    await service.close()
    await removeFolder(home)
  }
})

function workspaceWith(files: Record<string, string | Buffer>) {
  const workspace = tempFolder(files)
  const at = (path: string) => join(workspace, path)
  return {
    workspace,
    at,
    find: async (query: string) =>
      (await service.call('files.find', { workspace, query })).items.map(({ path }) => path),
    list: (path?: string) => allItems((page) => service.call('files.list', { workspace, path, ...page })),
    resolve: async (...paths: string[]) => (await service.call('files.resolve', { workspace, paths })).paths,
    show: async (path: string, as?: Input<'files.preview'>['as']) =>
      (await service.call('files.preview', { workspace, path, as })).content,
  }
}

describe('finding', () => {
  test('letters in a name count before those in a folder, and ignored files are left out', async () => {
    const { find } = workspaceWith({
      '.gitignore': 'dist/\n',
      '.git/cart': '',
      'dist/cart.js': '',
      'cart/index.js': '',
      'src/cart.js': '',
      'src/Café menu.md': '',
    })
    expect(await find('cart.js')).toEqual(['src/cart.js', 'cart/index.js'])
    expect(await find('.\\src\\crt')).toEqual(['src/cart.js'])
    expect(await find('menu cafe')).toEqual(['src/Café menu.md'])
    expect((await find('')).slice(0, 3)).toEqual(['cart', 'src', '.gitignore'])
    expect(await find('(.*')).toEqual([])
  })

  test('a folder with its slash gives what is in it, the nearest first', async () => {
    const { find } = workspaceWith({ 'src/z.js': '', 'src/ui/a.js': '', 'old/src/b.js': '' })
    expect(await find('src/')).toEqual(['src/ui', 'src/z.js', 'src/ui/a.js', 'old/src/b.js'])
  })

  test('a file is found as soon as it is made, also in the middle of typing', async () => {
    const { find, at } = workspaceWith({ 'a.txt': '' })
    expect(await find('rep')).toEqual([])
    writeFileSync(at('report.docx'), '')
    expect(await find('repo')).toEqual(['report.docx'])
  })

  test('among 100,000 files the best comes first, with its letters, and other work goes on meanwhile', async () => {
    const files = Array.from({ length: 100_000 }, (_, at) => `packages/p${at % 90}/widget${at}.ts`)
    let hasYielded = false
    setImmediate(() => (hasYielded = true))
    const found = await bestOf({ files, folders: [] }, 'widget777')
    expect(found).toHaveLength(50)
    expect(found[0]).toMatchObject({
      path: 'packages/p57/widget777.ts',
      matched: [13, 14, 15, 16, 17, 18, 19, 20, 21],
    })
    expect(hasYielded).toBe(true)
  })
})

describe('listing', () => {
  test('folders come first, numbers count as numbers, and only a link to a folder inside is a folder', async () => {
    const { list, at } = workspaceWith({ 'b10.txt': '', 'B2.txt': '', 'src/a': '', '.git/HEAD': '' })
    symlinkSync('src', at('alias'))
    symlinkSync(tempFolder({ secret: '' }), at('out'))
    symlinkSync('loop', at('loop'))
    const shown = (await list()).map(({ name, type }) => (type === 'folder' ? `${name}/` : name))
    expect(shown).toEqual(['alias/', 'src/', 'B2.txt', 'b10.txt', 'loop', 'out'])
    for (const path of ['out', '..', 'src/../..']) await expect(list(path)).rejects.toThrow('leads out')
    await expect(list('gone')).rejects.toThrow('no longer there')
  })

  test('a huge folder comes in pages, in order, and a new search there sees a new file', async () => {
    const names = Array.from({ length: 3001 }, (_, at) => `${at}.txt`)
    const { list, find, at } = workspaceWith({ 'zz/a': '' })
    for (const name of names) writeFileSync(at(name), '')
    expect((await list()).map(({ name }) => name)).toEqual(['zz', ...names])
    expect(await find('new')).toEqual([])
    writeFileSync(at('new.md'), '')
    expect(await find('new')).toEqual(['new.md'])
  })
})

test('a written path means a real file of the workspace, or nothing', async () => {
  const { resolve, at } = workspaceWith({
    'src/cart.js': '',
    'src/index.js': '',
    'lib/ui/index.js': '',
    'my notes/to do.md': '',
  })
  const outside = join(tempFolder({ 'secret.txt': '' }), 'secret.txt')
  symlinkSync(outside, at('link.txt'))
  const same = [
    'src/cart.js',
    './src/cart.js',
    'src\\cart.js',
    at('src/cart.js'),
    'cart.js',
    'lib/../src/cart.js',
  ]
  expect(await resolve(...same)).toEqual(same.map(() => 'src/cart.js'))
  expect(await resolve('ui/index.js', 'to do.md')).toEqual(['lib/ui/index.js', 'my notes/to do.md'])
  const none = [
    'index.js',
    './cart.js',
    'art.js',
    'src',
    'link.txt',
    outside,
    '../x',
    '/src/cart.js',
    'x'.repeat(999),
  ]
  expect(await resolve(...none)).toEqual(none.map(() => null))
})

describe('previews', () => {
  test.each([
    ['UTF-8', Buffer.from('\ufeffGrüße aus Köln\r\nschön\r\n')],
    ['UTF-16LE', Buffer.from('\ufeffGrüße aus Köln\r\nschön\r\n', 'utf16le')],
    ['windows-1252', Buffer.from('Grüße aus Köln\nschön\n', 'latin1')],
  ])('text saved as %s reads the same', async (encoding, bytes) => {
    const { show } = workspaceWith({ 'a.txt': bytes })
    expect(await show('a.txt')).toEqual({ type: 'text', text: 'Grüße aus Köln\nschön\n', encoding })
  })

  test('a file is read again only once it has changed, and is said to be missing', async () => {
    const { workspace, at } = workspaceWith({ 'a.txt': 'one' })
    const look = (known?: string) => service.call('files.preview', { workspace, path: 'a.txt', known })
    const { version } = await look()
    expect((await look(version)).content).toBeNull()
    writeFileSync(at('a.txt'), 'three')
    expect((await look(version)).content).toMatchObject({ text: 'three' })
    rmSync(at('a.txt'))
    expect((await look(version)).content).toEqual({ type: 'missing' })
  })

  test('each kind comes in its own form, by its content', async () => {
    const svg = '<svg xmlns="http://www.w3.org/2000/svg"/>'
    const { show } = workspaceWith({
      'a.tsv': 'name\tprice\ntea\t3\n',
      'book.xlsx': sample('book.xlsx'),
      'contract.docx': sample('contract.docx'),
      'photo.txt': sample('turned.jpg'),
      'logo.svg': svg,
    })
    expect(await show('a.tsv')).toMatchObject({
      parts: [{ columns: ['name', 'price'], rows: [['tea', '3']] }],
    })
    expect(await show('a.tsv', 'text')).toMatchObject({ text: 'name\tprice\ntea\t3\n' })
    expect(await show('book.xlsx')).toHaveProperty('parts.0.type', 'table')
    expect(await show('contract.docx')).toMatchObject({ text_only: true, parts: [{ type: 'markdown' }] })
    const data = sample('turned.jpg').toString('base64')
    expect(await show('photo.txt')).toEqual({ type: 'image', media_type: 'image/jpeg', data })
    expect(await show('logo.svg')).toEqual({ type: 'image', media_type: 'image/svg+xml', data: btoa(svg) })
  })

  test('a PDF is measured, and a page is drawn when it is asked for', async () => {
    const { workspace, show } = workspaceWith({
      'a.pdf': pdfOf(['First', 'Second']),
      'b.pdf': sample('locked.pdf'),
    })
    expect(await show('a.pdf')).toMatchObject({ type: 'pdf', pages: 2 })
    expect(await show('a.pdf', 'text')).toHaveProperty('parts.1.text', 'Second')
    const draw = (page: number) => service.call('files.page', { workspace, path: 'a.pdf', page, width: 300 })
    const [first, second] = [await draw(1), await draw(2)]
    expect(first.media_type).toBe('image/jpeg')
    expect(first.data).not.toBe(second.data)
    await expect(draw(3)).rejects.toThrow('It has only 2 pages.')
    expect(await show('b.pdf')).toEqual({ type: 'refused', reason: 'The file is locked with a password.' })
  })

  test('what is binary, huge, no file or outside is refused with its reason', async () => {
    const { workspace, show, at } = workspaceWith({ 'a.bin': Buffer.of(0, 1, 2, 3, 0, 0, 5), 'big.log': 'x' })
    truncateSync(at('big.log'), 2 ** 31)
    execFileSync('mkfifo', [at('pipe')])
    mkdirSync(at('folder'))
    symlinkSync(tempFolder({ 'secret.pdf': pdfOf(['Secret']) }), at('out'))
    expect(await show('a.bin')).toEqual({
      type: 'refused',
      reason: 'It is not text, a picture or a document.',
    })
    expect(await show('big.log')).toHaveProperty('reason', expect.stringContaining('over the limit of 5'))
    expect(await show('caf\ufffd.txt')).toHaveProperty('reason', expect.stringContaining('Rename it'))
    for (const path of ['pipe', 'folder']) await expect(show(path)).rejects.toThrow('is not a file')
    for (const path of ['out/secret.pdf', '../x']) {
      await expect(show(path)).rejects.toThrow('leads out of the workspace')
      await expect(service.call('files.page', { workspace, path, page: 1 })).rejects.toThrow('leads out')
    }
  })
})

test('outside the desktop app no program is started', async () => {
  const { workspace } = workspaceWith({ 'a.txt': '' })
  await expect(service.call('files.open', { workspace, path: 'a.txt' })).rejects.toThrow(
    'Only the desktop app',
  )
})
