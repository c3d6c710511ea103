import { createHash } from 'node:crypto'
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { FOREVER, gate } from './model-server/gate'
import { expect, test } from './support/loom'
import { calling, CART, DONE, edit, FIX_CART, FIXED_CART, run, SAMPLE, write } from './support/sample'

const NOTES = SAMPLE['notes.txt']

/** Every entry's type, mode and bytes. */
function treeOf(folder: string) {
  return ['.', ...readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()].map((name) => {
    const path = join(folder, name)
    const stats = lstatSync(path)
    const content = stats.isFile() ? readFileSync(path) : stats.isSymbolicLink() && readlinkSync(path)
    return { name, mode: stats.mode, content }
  })
}

function damageCopyOf(home: string, text: string): void {
  const hash = createHash('sha256').update(text).digest('hex')
  const copy = join(home, 'snapshots', hash.slice(0, 2), hash.slice(2))
  chmodSync(copy, 0o600)
  writeFileSync(copy, 'damaged')
}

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
  await expect(window.changes.getByRole('status')).toContainText('Undid')
  expect(['src/cart.js', 'docs/new.md', 'made.txt'].map((path) => loom.read(path))).toEqual([
    CART,
    null,
    null,
  ])
  expect(loom.read('notes.txt')).toBe('one\n2\nthree\n')

  await window.button('Redo turn 1').click()
  await expect(window.button('Undo turn 1')).toBeVisible()
  expect([loom.read('src/cart.js'), loom.read('docs/new.md')]).toEqual([FIXED_CART, 'new\n'])
  await expect(window.button('Stop')).toBeVisible()
})

test('a source folder that rm -rf removed comes back in one click after a restart', async ({ loom }) => {
  const src = join(loom.workspace, 'src')
  loom.write('.gitignore', '*.local\n')
  loom.write('src/deep/er/windows.txt', '\ufeffone\r\ntwo')
  loom.write('src/keys.local', 'secret\n')
  loom.write('src/run.sh', '#!/bin/sh\n')
  writeFileSync(join(src, 'logo.bin'), Buffer.from([0, 255, 254, 13, 10, 0]))
  mkdirSync(join(src, 'empty'))
  symlinkSync('cart.js', join(src, 'link'))
  const modes = { 'run.sh': 0o755, 'keys.local': 0o600, empty: 0o700, deep: 0o750 }
  for (const [path, mode] of Object.entries(modes)) chmodSync(join(src, path), mode)
  const before = treeOf(src)

  loom.model.script(run('rm -rf src'), DONE)
  const first = await loom.open('ask')
  await first.send('Clean up')
  await first.asked('rm -rf src')
  await first.dialog.getByRole('button', { name: /^Approve/ }).click()
  await first.finished()
  expect(existsSync(src)).toBe(false)
  await first.app.close()

  const window = await loom.launch(loom.workspace)
  await expect(window.conversation).toContainText('6 files deleted')
  await expect(window.changes).toContainText(/\d files seen during this command/)
  await window.button('Undo the changes of Run rm -rf src').click()
  await expect(window.changes.getByRole('status')).toContainText(/Undid the changes to \d files/)
  expect(treeOf(src)).toEqual(before)
})

test('the preview leaves out what is unticked, and says what is not covered', async ({ loom }) => {
  for (let index = 100; index < 300; index++) loom.write(`data/${index}.txt`, `number ${index}\n`)
  loom.model.script(run('mkdir node_modules && touch node_modules/x'), run('rm -r data test notes.txt'), DONE)
  const window = await loom.open('auto')
  await window.send('Clean up')
  await window.finished()
  await expect(window.changes).toContainText('Not covered')
  await expect(window.conversation).toContainText('node_modules (created)')

  await window.button('Undo all…').click()
  await expect(window.dialog).toContainText('number 100')
  await expect(window.dialog).toContainText('node_modules')
  await window.field('Include data/100.txt').focus()
  for (const key of ['ArrowDown', 'Space', 'End', 'ArrowUp', 'Space']) await window.page.keyboard.press(key)
  await expect(window.field('Include test/cart.test.js')).not.toBeChecked()
  await window.field('Filter by path').fill('notes')
  await window.button('notes.txt: Bring back, seen during a command or tool call').click()
  await expect(window.dialog).toContainText('three')
  expect(loom.read('notes.txt')).toBeNull()

  await window.button('Undo').click()
  await expect(window.dialog).toBeHidden()
  expect(readdirSync(join(loom.workspace, 'data'))).toHaveLength(199)
  expect([loom.read('data/101.txt'), loom.read('test'), loom.read('notes.txt')]).toEqual([null, null, NOTES])

  await window.button('Redo the latest undo').click()
  await expect.poll(() => loom.read('notes.txt')).toBeNull()
})

test('what appears while a background command lives is undone only if chosen', async ({ loom }) => {
  loom.model.script(
    FIX_CART,
    write('kept.md', 'kept\n'),
    calling('shell_execute', { command: 'sleep 60 && touch woke.txt', background: true }),
    DONE,
  )
  loom.model.script(run('touch later.txt'), { text: 'Touched.' })
  const window = await loom.open('auto')
  await window.send('Fix and watch')
  await window.finished()
  loom.write('mine.txt', 'mine\n')
  loom.write('watch.log', 'built\n')
  await window.send('Touch')
  await window.finished('Touched.')
  await expect(window.button('Created mine.txt (uncertain)')).toBeVisible()

  await window.button('Preview the undo of turn 1').click()
  await window.field('Include kept.md').uncheck()
  await window.button('Undo').click()
  await window.button('Choose…').click()
  await expect(window.field('Include watch.log')).not.toBeChecked()
  expect([loom.read('src/cart.js'), loom.read('watch.log')]).toEqual([CART, 'built\n'])
  await window.field('Include watch.log').check()
  await window.button('Undo').click()
  await expect(window.dialog).toBeHidden()
  expect(['kept.md', 'mine.txt', 'watch.log'].map((path) => loom.read(path))).toEqual([
    'kept\n',
    'mine\n',
    null,
  ])
})

test('a damaged copy fails the undo, and the preview undoes the rest', async ({ loom }) => {
  loom.model.script(run('rm notes.txt src/cart.js'), DONE)
  const window = await loom.open('auto')
  await window.send('Clean up')
  await window.finished()
  damageCopyOf(loom.home, NOTES)

  await window.button('Undo turn 1').click()
  const failure = window.changes.getByRole('alert')
  await expect(failure).toContainText('damaged')
  await failure.getByRole('button', { name: 'Try again' }).click()
  await failure.getByRole('button', { name: 'Preview' }).click()
  await expect(window.field('Include notes.txt')).toBeDisabled()
  expect(loom.read('src/cart.js')).toBeNull()
  await window.button('Undo').click()
  await expect(window.dialog).toBeHidden()
  expect([loom.read('src/cart.js'), loom.read('notes.txt')]).toEqual([CART, null])
})

test('a conflict changes nothing until the user has chosen for each file', async ({ loom }) => {
  loom.model.script(FIX_CART, edit('notes.txt', 'two', '2'), DONE)
  const window = await loom.open('auto')
  await window.send('Edit both')
  await window.finished()
  const myCart = FIXED_CART.replace('Math.round', 'Math.floor')
  loom.write('src/cart.js', myCart)
  loom.write('notes.txt', 'one\nmine\nthree\n')

  await window.button('Undo turn 1').click()
  await window.radio('Restore').click()
  await expect(window.dialog).toContainText('mine')
  await expect(window.button('Apply')).toBeDisabled()
  await window.button('Cancel').click()
  expect(loom.read('notes.txt')).toContain('mine')

  await window.button('Undo turn 1').click()
  await window.radio('Keep mine').click()
  await window.button('Next conflict').click()
  await expect(window.dialog).toContainText('Math.floor')
  await window.radio('Restore').click()
  await window.button('Apply').click()
  await expect(window.dialog).toBeHidden()
  expect([loom.read('src/cart.js'), loom.read('notes.txt')]).toEqual([CART, 'one\nmine\nthree\n'])
})

test('a slow undo turns the other buttons off, and is heard of in another session', async ({ loom }) => {
  loom.configure('auto')
  loom.model.script(FIX_CART, edit('notes.txt', 'two', '2'), DONE)
  const window = await loom.browse((await loom.serve(['--port', '0', '-w', loom.workspace])).url)
  await window.resize(1280, 800)
  await window.send('Edit both')
  await window.finished()
  loom.write('notes.txt', 'one\nmine\nthree\n')

  const slow = gate()
  await window.page.route(/\/undo$/, (route) => slow.held.then(() => route.continue()))
  await window.button('Undo turn 1').click()
  await expect(window.button('Undo src/cart.js')).toBeDisabled()
  await window.button('New session').click()
  await expect(window.changes).toContainText('Undoing…')
  slow.open()
  await expect(window.page.getByText('The undo in the session that you left changed nothing')).toBeVisible()
  expect(loom.read('src/cart.js')).toBe(FIXED_CART)
})

test('neither typed text nor a save is lost while a conflict is open', async ({ loom }) => {
  loom.model.script(write('plan.md', 'model\n'), edit('notes.txt', 'two', '2'), DONE)
  const window = await loom.open('auto')
  const { keyboard } = window.page
  await window.send('Write')
  await window.finished()
  loom.write('plan.md', 'model\nsmall\n')
  loom.write('notes.txt', 'one\nmine\nthree\n')

  await window.button('Undo turn 1').click()
  await window.radio('Edit').click()
  await window.dialog.locator('.editor.modified').getByText('three').click()
  await keyboard.press('End')
  await window.typeThenPress('-typed', { key: 'Escape' })
  await window.button('Keep editing').click()
  await window.button('Next conflict').click()
  await window.radio('Restore').click()

  loom.write('plan.md', 'model\nsmall\nmuch-work\n')
  loom.write('notes.txt', 'one\nmine again\nthree\n')
  await window.button('Apply').click()
  await expect(window.dialog).toContainText('notes.txt, plan.md changed again')
  await expect(window.button('Apply')).toBeDisabled()
  await window.button('plan.md: Conflict').click()
  await expect(window.dialog).toContainText('much-work')
  expect(loom.read('plan.md')).toContain('much-work')

  await window.radio('Restore').click()
  await window.button('Next conflict').click()
  await window.radio('Edit').click()
  await expect(window.dialog).toContainText('three-typed')
  await window.button('Apply').click()
  await expect(window.dialog).toBeHidden()
  expect([loom.read('plan.md'), loom.read('notes.txt')]).toEqual([null, 'one\ntwo\nthree-typed\n'])
})

test('the review reverts one hunk or a file, but not from a stale diff', async ({ loom }) => {
  const middle = 'same\n'.repeat(20)
  loom.write('long.txt', `first\n${middle}last\n`)
  loom.model.script(
    edit('long.txt', 'first', 'FIRST'),
    edit('long.txt', 'last', 'LAST'),
    run('echo x > made.txt'),
    DONE,
  )
  const window = await loom.open('auto')
  await window.send('Shout')
  await window.finished()

  await window.button('Review').click()
  await expect(window.button('Revert hunk 2')).toBeEnabled()
  const mine = middle.replace('same\nsame\n', 'same\nmine\n')
  loom.write('long.txt', `FIRST\n${mine}LAST\n`)
  await window.button('Revert hunk 2').click()
  await expect(window.dialog).toContainText('nothing was reverted')
  await expect(window.dialog).toContainText('mine')
  await window.button('Revert hunk 2').click()
  await expect(window.button('Revert hunk 2')).toBeHidden()
  expect(loom.read('long.txt')).toBe(`FIRST\n${mine}last\n`)

  await window.dialog.getByRole('button', { name: 'Created made.txt' }).click()
  await window.button('Revert file').click()
  await expect(window.dialog.getByRole('button', { name: 'Created made.txt' })).toBeHidden()
  expect(loom.read('made.txt')).toBeNull()

  await window.button('Done').click()
  await window.button('Undo your revert in long.txt').click()
  await expect.poll(() => loom.read('long.txt')).toBe(`FIRST\n${mine}LAST\n`)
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
