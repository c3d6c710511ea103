import { gate } from './model-server/gate'
import { expect, test } from './support/loom'
import { calling, DONE, FIX_CART, FIXED_CART, run } from './support/sample'

const LINES = Array.from({ length: 300 }, (_, n) => `export const item${n + 1} = ${n + 1}\n`).join('')

test('a diff grows as it is written, and a turn that failed still ends with its files and their undo', async ({
  loom,
}) => {
  const rest = gate()
  const pause = { after: 'item200 = 200', until: rest.held }
  loom.model.script(
    { calls: [{ name: 'write_file', arguments: { path: 'src/items.js', content: LINES }, pause }] },
    FIX_CART,
    calling('ripgrep_search', { pattern: 'percentage' }),
    run('echo four >> notes.txt; echo "// end" >> src/items.js'),
    { error: { status: 401 } },
    DONE,
  )
  loom.configure('auto', { local: loom.model.config('chat'), spare: loom.model.config('anthropic') })
  const window = await loom.launch(loom.workspace)
  await window.send('Add the items')
  const summary = window.card('Files of turn 1')

  await test.step('the end of the file shows, also after a reload', async () => {
    const card = window.card('Write src/items.js')
    await expect(card.getByText('export const item200 = 200')).toBeInViewport()
    await window.page.reload()
    await expect(card).toContainText('200 lines')
    await expect(card.getByText('export const item200 = 200')).toBeInViewport()
    await expect(card).not.toContainText('item50 ')
    rest.open()
  })

  await test.step('each file is listed once, with its net lines', async () => {
    await expect(summary).toContainText('3 files changed+304 −1')
    await expect(summary.getByRole('listitem')).toHaveText([
      /items.js.*\+301 −0/,
      /cart.js.*\+2 −1/,
      /notes.txt.*\+1 −0/,
    ])
    await expect(window.changes).toContainText('3 files')
  })

  await test.step('one choice switches the model and goes on', async () => {
    await expect(window.conversation).toContainText('denied access')
    await window.button('Switch model').click()
    await window.page.getByRole('menuitem', { name: 'spare' }).click()
    await window.finished()
    expect(loom.model.requests.at(-1)?.format).toBe('anthropic')
  })

  await test.step('a row shows its diff', async () => {
    const row = summary.getByRole('button', { name: 'Show the diff of src/cart.js' })
    await row.press('Enter')
    await expect(window.dialog).toContainText('const discounted')
    await window.button('Done').click()
    await expect(row).toBeFocused()
  })

  await test.step('Undo takes all of it back, and after Redo the file opens', async () => {
    await window.button('Undo the files of turn 1').click()
    await expect(summary).toContainText('Undone')
    expect([loom.read('src/items.js'), loom.read('notes.txt')]).toEqual([null, 'one\ntwo\nthree\n'])
    await window.button('Redo the files of turn 1').click()
    await expect(window.button('Undo the files of turn 1')).toBeVisible()
    expect(loom.read('src/cart.js')).toBe(FIXED_CART)
    await summary.getByRole('button', { name: 'Open src/cart.js' }).click()
    await expect(window.page.getByRole('region', { name: 'File', exact: true })).toContainText('cart.js')
  })

  await test.step('a match of a search opens its file', async () => {
    const hits = await window.unfold('for percentage')
    await hits.getByRole('button', { name: 'takes a percentage off' }).click()
    await expect(window.page.getByRole('region', { name: 'File', exact: true })).toContainText('cart.test.js')
  })
})
