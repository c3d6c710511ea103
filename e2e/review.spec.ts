import { gate } from './model-server/gate'
import { APPROVE, DENY, EDIT } from './support/keys'
import { expect, test } from './support/loom'
import { DONE, edit, FIX_CART, FIXED_CART, run, together, write } from './support/sample'

const APPROVE_ALL = 'ControlOrMeta+Shift+a'
const DENY_ALL = 'ControlOrMeta+Shift+d'
const TOGGLE_HUNK = 'ControlOrMeta+Shift+x'

const LIST = 'one\ntwo\nthree\nfour\nfive\nsix\nseven\neight\nnine'
const SHOUTED = LIST.replace(/one|five|nine/g, (word) => word.toUpperCase())

test('edits are reviewed together, and hunk by hunk, in a small window', async ({ loom }) => {
  loom.write('list.txt', LIST.replaceAll('\n', '\r\n'))
  const edits = [write('list.txt', SHOUTED), write('docs/new.md', '# New\n'), edit('notes.txt', 'two', '2')]
  loom.model.script(together(...edits, FIX_CART, run('touch ran')))
  const window = await loom.open()
  const { page, dialog } = window
  const { keyboard } = page
  const rows = dialog.getByRole('list', { name: 'Edits' }).getByRole('button')
  const hunk = (number: number) => dialog.getByRole('checkbox', { name: `Apply hunk ${number}` })
  await window.resize(900, 600)
  await window.send('Tidy up')
  await expect(rows).toHaveText([/list.txt.*\+3 −3/, /new.md docs.*\+1 −0/, /notes.txt/, /cart.js src/])

  await test.step('hunks are chosen by mouse and by key, and outlast typing and a reload', async () => {
    await hunk(1).uncheck()
    await keyboard.press('Shift+F9')
    await keyboard.press(TOGGLE_HUNK)
    await keyboard.press('Shift+F9')
    await keyboard.press(EDIT)
    await keyboard.type('mine\n')
    await expect(rows.first()).toHaveText(/In part\+2 −1/)
    await page.reload()
    await expect(hunk(1)).not.toBeChecked()
    await expect(window.button('Approve in part')).toBeInViewport({ ratio: 1 })
  })

  await test.step('a new file has no empty lines, and the keyboard gets out of it', async () => {
    await keyboard.press('F8')
    await expect(dialog.locator('.added-sign')).toHaveCount(1)
    await expect(dialog.locator('.line-delete')).toHaveCount(0)
    await expect(window.button('Approve once')).toBeEnabled()
    await keyboard.press(EDIT)
    await keyboard.press('Tab')
    await expect(window.button('Approve once')).toBeFocused()
    await keyboard.press(APPROVE)
    await expect(rows.nth(1)).toContainText('Approved')
    await expect(window.button('Deny…')).toBeEnabled()
    await keyboard.press(DENY)
    await keyboard.type('Leave my notes\n')
    await expect(rows.nth(2)).toContainText('Denied')
  })

  await expect(window.button('Approve all')).toBeEnabled()
  await keyboard.press(APPROVE_ALL)
  await window.asked('touch ran')
  expect(loom.read('list.txt')).toBe(LIST.replace('five', 'mine\nFIVE').replaceAll('\n', '\r\n'))
  expect(['docs/new.md', 'src/cart.js', 'ran'].map((path) => loom.read(path))).toEqual([
    '# New\n',
    FIXED_CART,
    null,
  ])
  await expect(window.card(/list.txt/)).toContainText('Applied in part')

  await test.step('one reason denies them all', async () => {
    loom.model.script(together(edit('notes.txt', 'one', '1'), edit('notes.txt', 'two', '2')), DONE)
    await keyboard.press(APPROVE)
    await expect(window.button('Approve all')).toBeEnabled()
    expect(loom.heard('tool')).toMatch(/rejected 2 hunks.*\+ONE.*\+NINE.*\+mine.*Leave my notes/s)
    await keyboard.press(DENY_ALL)
    await keyboard.type('Still mine\n')
    await window.finished()
    expect(loom.heard('tool').match(/Still mine/g)).toHaveLength(2)
    await expect(window.composer).toBeFocused()
  })

  await test.step('"Approve all" leaves out an edit that has only just come, and one that needs a look', async () => {
    const late = gate()
    const spawn = (prompt: string) => ({ name: 'spawn_agent', arguments: { prompt, read_only: false } })
    loom.model.script(
      { calls: [spawn('First'), spawn('Second')] },
      together(write('a.txt', 'a'), write('b.txt', 'b'), write('.env', 'KEY=1')),
      { hold: late.held, ...write('late.txt', 'late') },
    )
    await window.send('Split it')
    await expect(window.button('Approve 2 of 3')).toBeEnabled()
    await window.stopClock()
    late.open()
    await window.runUntil(rows.nth(3))
    await keyboard.press(APPROVE_ALL)
    await window.runUntil(dialog.getByText('2 edits to review'))
    await expect(rows).toHaveText([/Approved/, /Approved/, /\.env.*\+1/, /late.txt.*Sub-agent.*\+1/])
    await expect.poll(() => loom.read('b.txt')).toBe('b')
    expect([loom.read('.env'), loom.read('late.txt')]).toEqual([null, null])
  })
})
