import { chmodSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pdfOf } from '../src-main/tools/documents/testing/documents'
import { gate } from './model-server/gate'
import { inspect } from './support/inspector'
import { expect, test } from './support/loom'
import { calling, DONE, edit, FIX_CART, write } from './support/sample'

const LOGO =
  '<svg xmlns="http://www.w3.org/2000/svg" width="96" height="48"><rect width="96" height="48" rx="8" fill="teal"/></svg>'
const LONG_CODE = Array.from({ length: 400 }, (_, at) => `export const value${at + 1} = ${at + 1}\n`).join('')

test('files are found, marked, previewed and followed, and open in the editor', async ({ loom }) => {
  const fetched: string[] = []
  const site = await loom.site((request, response) => response.end(String(fetched.push(request.url ?? ''))))
  const editor = join(loom.userHome, 'edit')
  loom.write(editor, '#!/bin/sh\necho "$@" > "$0.args"\n')
  chmodSync(editor, 0o755)
  loom.write('src/values.js', LONG_CODE)
  loom.write('docs/logo.svg', LOGO)
  loom.write('docs/terms.pdf', pdfOf(Array.from({ length: 40 }, (_, at) => `Clause ${at + 1}`)))
  loom.write('prices.csv', 'item,price\ntea,3\n')
  const guide = `# Guide\n\n![Logo](logo.svg) ![Pixel](${site}/p.png)\n\nSee [the prices](../prices.csv).\n`
  const reading = gate()
  loom.model.script(FIX_CART, write('docs/guide.md', guide), calling('delete_file', { path: 'notes.txt' }))
  loom.model.script({ text: 'See `values.js:300`, docs/guide.md and src/absent.js:4.' })
  loom.model.script({ ...edit('src/values.js', '= 301', '= "changed"'), hold: reading.held }, DONE)
  loom.configure('auto')
  loom.reconfigure({ editor: `${editor} +{line} {file}` })
  const window = await loom.launch(loom.workspace)
  const { page, composer } = window
  const { keyboard } = page
  const viewer = page.getByRole('region', { name: 'File', exact: true })
  const tree = page.getByRole('tree', { name: 'Files' })
  const row = (name: string) => tree.getByRole('treeitem', { name, exact: true })
  const link = (name: string) => page.getByRole('link', { name, exact: true })
  const goTo = async (typed: string) => {
    await keyboard.press('ControlOrMeta+P')
    await page.getByRole('combobox', { name: 'File' }).fill(typed)
    await keyboard.press('Enter')
  }

  await window.resize(1500, 900)
  await window.send('Fix it')
  await window.finished('src/absent.js:4')
  await expect(link('docs/guide.md')).toBeVisible()
  await expect(link('src/absent.js:4')).toBeHidden()

  await test.step('a link opens at its line, the file follows the agent, and Esc stops no turn', async () => {
    await window.send('Go on')
    await expect(window.button('Stop')).toBeVisible()
    await link('values.js:300').press('Enter')
    await expect(viewer.getByText('value300')).toBeInViewport()
    await expect(viewer.locator('.view-overlays .target-line')).toHaveCount(1)
    await keyboard.press('Escape')
    await expect(viewer).toBeHidden()
    await expect(link('values.js:300')).toBeFocused()
    await keyboard.press('Enter')
    await expect(viewer).toContainText('value301 = 301')
    reading.open()
    await window.finished()
    await expect(viewer).toContainText('value301 = "changed"')
    await window.button('Open in the editor').click()
    await expect.poll(() => loom.read(`${editor}.args`)).toBe(`+300 ${loom.workspace}/src/values.js\n`)
  })

  await test.step('the tree marks the changes, and works by keys', async () => {
    await keyboard.press('ControlOrMeta+Shift+E')
    await expect(tree).toBeFocused()
    await expect(row('values.js, modified')).toHaveAttribute('aria-selected', 'true')
    await expect(row('notes.txt, deleted').locator('[data-sign=D]')).toBeVisible()
    await inspect(page, 'files-code')
    await keyboard.press('Home')
    await keyboard.press('ArrowRight')
    await expect(row('guide.md, created')).toBeVisible()
    await keyboard.press('g')
    await keyboard.press('Shift+F10')
    await page.getByRole('menuitem', { name: 'Mention in the message' }).press('Enter')
    await expect(composer).toHaveValue('@docs/guide.md ')
    await expect(composer).toBeFocused()
  })

  await test.step("Markdown shows the workspace's pictures, and fetches nothing", async () => {
    await row('guide.md, created').click()
    await expect(viewer.getByRole('img', { name: 'Logo' })).toHaveJSProperty('naturalWidth', 96)
    await expect(viewer).toContainText('[Image: Pixel')
    await link('the prices').click()
    await expect(viewer.getByRole('cell', { name: 'tea' })).toBeVisible()
    expect(fetched).toEqual([])
  })

  await test.step('outside changes show with the focus', async () => {
    rmSync(join(loom.workspace, 'prices.csv'))
    loom.write('blob.bin', Uint8Array.of(0, 1, 2, 3, 0, 0, 5))
    await window.refocus()
    await expect(viewer).toContainText('The file is not there')
    await row('blob.bin').click()
    await expect(viewer).toContainText('It is not text, a picture or a document.')
  })

  await test.step('a few letters lead to a file, and a PDF draws only the pages in sight', async () => {
    await goTo('trms:30')
    await expect(viewer.getByRole('img', { name: 'Page 30' })).toBeInViewport()
    await expect(viewer.getByRole('img', { name: 'Page 1', exact: true })).toBeHidden()
    await goTo('guide:1')
    await expect(viewer.getByText('# Guide')).toBeVisible()
  })

  await test.step('an undo takes the marks away', async () => {
    await page.getByRole('radio', { name: 'Changed 4' }).click()
    await expect(tree.getByRole('treeitem')).toHaveCount(6)
    await window.button('Undo the files of turn 1').click()
    await expect(tree.getByRole('treeitem')).toHaveText(['src', 'values.js'])
    await expect(viewer).toContainText('The file is not there')
    await expect(link('docs/guide.md')).toBeHidden()
  })
})
