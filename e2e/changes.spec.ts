import { FOREVER } from './model-server/gate'
import { expect, test } from './support/loom'
import { calling, CART, DONE, edit, FIX_CART, FIXED_CART, run, write } from './support/sample'

test('a turn is viewed, undone and redone, also while another runs', async ({ loom }) => {
  loom.model.script(FIX_CART, write('docs/new.md', 'new\n'), run('echo x > made.txt'), DONE)
  loom.model.script(edit('notes.txt', 'two', '2'), { text: 'Still at it', hold: FOREVER })
  const window = await loom.open('auto')
  await window.send('First')
  await window.finished()
  await window.send('Second')
  await expect(window.conversation).toContainText('Still at it')

  await window.changes.getByRole('button', { name: 'Edited src/cart.js' }).click()
  await expect(window.dialog).toContainText('Math.round')
  await window.page.keyboard.press('Escape')

  await window.button('Undo turn 1').click()
  await expect(window.changes.getByRole('status')).toContainText('A command also ran')
  expect([loom.read('src/cart.js'), loom.read('docs/new.md')]).toEqual([CART, null])
  expect(loom.read('notes.txt')).toBe('one\n2\nthree\n')
  expect(loom.read('made.txt')).not.toBeNull()

  await window.button('Redo turn 1').click()
  await expect(window.button('Undo turn 1')).toBeVisible()
  expect([loom.read('src/cart.js'), loom.read('docs/new.md')]).toEqual([FIXED_CART, 'new\n'])
  await expect(window.button('Stop')).toBeVisible()
})

test('a conflict changes nothing until the user has chosen for each file', async ({ loom }) => {
  loom.model.script(FIX_CART, edit('notes.txt', 'two', '2'), DONE)
  const window = await loom.open('auto')
  await window.send('Edit both')
  await window.finished()
  const myCart = FIXED_CART.replace('Math.round', 'Math.floor')
  loom.write('src/cart.js', myCart)
  loom.write('notes.txt', 'one\nmine\nthree\n')

  const choose = (path: string, name: string) =>
    window.field(`What to do with ${path}`).getByRole('radio', { name }).click()
  await window.button('Undo turn 1').click()
  await choose('src/cart.js', 'Restore')
  await expect(window.dialog).toContainText('Math.floor')
  await expect(window.button('Apply')).toBeDisabled()
  await window.button('Cancel').click()
  expect(loom.read('src/cart.js')).toBe(myCart)

  await window.button('Undo turn 1').click()
  await choose('src/cart.js', 'Restore')
  await choose('notes.txt', 'Keep mine')
  await window.button('Apply').click()
  await expect(window.dialog).toBeHidden()
  expect([loom.read('src/cart.js'), loom.read('notes.txt')]).toEqual([CART, 'one\nmine\nthree\n'])
})

test('Restore does not overwrite what was saved while the conflict was open', async ({ loom }) => {
  loom.model.script(write('plan.md', 'model\n'), edit('notes.txt', 'two', '2'), DONE)
  const window = await loom.open('auto')
  await window.send('Write')
  await window.finished()
  loom.write('plan.md', 'model\nsmall\n')
  loom.write('notes.txt', 'one\nmine\nthree\n')
  const restore = (path: string) =>
    window.field(`What to do with ${path}`).getByRole('radio', { name: 'Restore' })
  await window.button('Undo turn 1').click()
  await restore('plan.md').click()
  await restore('notes.txt').click()

  loom.write('plan.md', 'model\nsmall\nmuch-work\n')
  await window.button('Apply').click()
  await expect(window.dialog).toContainText('plan.md changed again')
  await expect(window.dialog).toContainText('much-work')
  await expect(window.button('Apply')).toBeDisabled()
  expect(loom.read('plan.md')).toContain('much-work')

  await restore('plan.md').click()
  await window.button('Apply').click()
  await expect(window.dialog).toBeHidden()
  expect([loom.read('plan.md'), loom.read('notes.txt')]).toEqual([null, 'one\ntwo\nthree\n'])
})

test('line counts that are only upper bounds say so', async ({ loom }) => {
  loom.write('big.txt', 'a\nsame\n'.repeat(5000))
  loom.model.script(
    calling('edit_file', { path: 'big.txt', old_string: 'a\n', new_string: 'b\n', replace_all: true }),
    DONE,
  )
  const window = await loom.open('auto')
  await window.send('Replace')
  await expect(window.card('Edited big.txt')).toContainText(/up to \+\d+/)
})
