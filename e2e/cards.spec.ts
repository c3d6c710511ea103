import { execFileSync } from 'node:child_process'
import { createCanvas } from '@napi-rs/canvas'
import { APPROVE } from './support/keys'
import { expect, test } from './support/loom'
import { calling, DONE, read } from './support/sample'

const HOSTILE = '<img src=x onerror=alert(1)>'

test('pictures, tables, matches, outlines, sums and documents each read as what they are', async ({
  loom,
}) => {
  const sales = Array.from({ length: 300 }, (_, n) => `${n === 0 ? HOSTILE : 'Tea'},${n}.50\n`)
  loom.write('sales.csv', `Item,Price\n${sales.join('')}`)
  loom.write('chart.png', createCanvas(900, 600).toBuffer('image/png'))
  execFileSync('git', ['init', '--quiet'], { cwd: loom.workspace })
  loom.model.script(
    read('chart.png'),
    calling('spreadsheet', { action: 'read', path: 'sales.csv' }),
    calling('ripgrep_search', { pattern: 'total' }),
    calling('analyze_code', { path: 'src/cart.js' }),
    calling('calculator', { expression: '0.1 + 0.2' }),
    calling('document_write', { path: 'report.docx', content: '# Sales\n\nTea sold **well**.' }),
    calling('notebook_edit', { path: 'sums.ipynb', action: 'insert', source: 'print(42)' }),
    calling('git_command', { args: ['status', '--short'] }),
    DONE,
  )
  const window = await loom.open('auto-edit')
  await window.send('Report')
  await window.finished()
  await expect(window.card('sums.ipynb')).toContainText('print(42)')
  await expect(window.card('git status')).toContainText('?? notes.txt')
  await expect(window.card('git status')).toContainText('Allowed: reading is free')

  await window.unfold('chart.png')
  await window.button('Enlarge image 1').press('Enter')
  await expect(window.button('Full size').locator('img')).toHaveJSProperty('naturalWidth', 900)
  await window.page.keyboard.press('Escape')
  await expect(window.button('Enlarge image 1')).toBeFocused()

  const table = await window.unfold('sales.csv')
  await expect(table).toContainText(/First \d+ of 300 rows/)
  await expect(table.getByRole('cell', { name: HOSTILE })).toHaveCSS('text-align', 'start')
  await expect(table.getByRole('cell', { name: '3.50', exact: true })).toHaveCSS('text-align', 'end')
  await table.getByRole('button', { name: 'What the model was told' }).click()
  expect(loom.heard('tool')).toContain(await table.locator('pre').innerText())

  const hits = await window.unfold('for total')
  await expect(hits.getByRole('heading')).toHaveText(['src/cart.js', 'test/cart.test.js'])
  await expect(hits.getByRole('listitem').first()).toHaveText('1export function subtotal(items) {')
  const outline = await window.unfold(/^Outlined/)
  await expect(outline.getByRole('listitem')).toHaveText([/^1.*subtotal/, /^5.* total/])
  await expect((await window.unfold('0.1 + 0.2')).locator('strong')).toHaveText('0.3')
  await expect((await window.unfold('report.docx')).getByRole('heading')).toHaveText('Sales')
})

test('a search and a page show their addresses, and a redirect asks while the call runs', async ({
  loom,
}) => {
  const manual = await loom.site((_, response) => {
    response.setHeader('content-type', 'text/html')
    response.end('<title>Brewing &lt;b>tea&lt;/b></title><p>Steep it for three minutes.</p>')
  })
  const moved = await loom.site((_, response) => response.writeHead(302, { location: `${manual}/tea` }).end())
  const results = [
    { url: `${moved}/old`, title: 'Brewing', content: HOSTILE },
    { url: 'javascript:alert(1)', title: 'Trap', content: '' },
  ]
  const search_url = await loom.site((_, response) => {
    response.setHeader('content-type', 'application/json')
    response.end(JSON.stringify({ results }))
  })
  loom.configure('auto')
  loom.reconfigure({ web: { search: 'searxng', search_url } })
  loom.model.script(
    calling('web_search', { query: 'oolong' }),
    calling('web_fetch', { url: `${moved}/old` }),
    DONE,
  )
  const window = await loom.launch(loom.workspace)
  const opened = await window.noteOpenedLinks()
  await window.send('How is tea made?')

  await window.asked(`${moved}/old`)
  await window.page.keyboard.press(APPROVE)
  await window.asked(`${manual}/tea`)
  await expect(window.card('Fetch')).toContainText('Waiting for approval')
  await window.page.keyboard.press(APPROVE)
  await window.finished()

  const links = await window.unfold('oolong')
  await expect(links.getByRole('listitem')).toHaveText([`Brewing${moved}/old${HOSTILE}`])
  const page = await window.unfold('Fetched')
  await expect(page).toContainText('three minutes')
  await expect(page).toContainText(`Allowed ${new URL(manual).host}: the user`)
  await links.getByRole('link').click()
  await page.getByRole('link', { name: 'Brewing <b>tea</b>' }).click()
  await expect.poll(() => opened.jsonValue()).toEqual([`${moved}/old`, `${manual}/tea`])
})
