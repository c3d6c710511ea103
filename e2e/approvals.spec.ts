import { join } from 'node:path'
import { createCanvas } from '@napi-rs/canvas'
import { scriptedServer } from '../src-main/mcp/testing/servers'
import { gate } from './model-server/gate'
import { ALWAYS, APPROVE, DENY, EDIT } from './support/keys'
import { expect, test } from './support/loom'
import { calling, CART, DONE, edit, FIX_CART, FIXED_CART, run, write } from './support/sample'

const END_OF_TEXT = process.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End'

test('the keyboard alone approves once, allows always, and denies with a reason', async ({ loom }) => {
  const count = run('echo x >> count.txt')
  loom.model.script(count, count, count, calling('delete_file', { path: 'notes.txt' }), DONE)
  const window = await loom.open()
  const { keyboard } = window.page
  await expect(window.composer).toBeFocused()
  await keyboard.type('Count\n')

  await window.asked('echo x')
  await keyboard.press(APPROVE)
  await expect(window.card('Ran echo')).toHaveCount(1)
  await window.asked('echo x')
  await keyboard.press(ALWAYS)
  await window.asked('notes.txt')
  await keyboard.press(DENY)
  await keyboard.type('I still need those\n')
  await window.finished()

  await expect(window.composer).toBeFocused()
  await expect(window.card('Delete notes.txt')).toContainText('Denied')
  expect(loom.read('count.txt')?.match(/x/g)).toHaveLength(3)
  expect(loom.read('notes.txt')).not.toBeNull()
  expect(loom.heard('tool')).toContain('I still need those')

  await test.step('a rule that is removed asks again', async () => {
    await window.openPermissions()
    await window.dialog.getByRole('button', { name: /^Remove / }).click()
    await expect(window.dialog).toContainText('No rules yet')
    await keyboard.press('Escape')
    loom.model.script(count)
    await window.send('Again')
    await window.asked('echo x')
  })
})

test('the user’s version of a file or a command is what runs', async ({ loom }) => {
  loom.model.script(write('plan.txt', 'theirs\n'), run('touch theirs'), FIX_CART, DONE)
  const window = await loom.open()
  const { keyboard } = window.page
  await window.send('Plan')

  await window.asked('New file')
  await keyboard.press(EDIT)
  await keyboard.press(END_OF_TEXT)
  await keyboard.type('mine')
  await expect(window.button('Approve my version')).toBeVisible()
  await keyboard.press(APPROVE)

  await window.asked('touch theirs')
  await keyboard.press(EDIT)
  await keyboard.type(' and mine')
  await keyboard.press(APPROVE)

  await test.step('an edit that is taken back is none, and Tab leaves the editor', async () => {
    await window.asked('Math.round')
    await keyboard.press(EDIT)
    await keyboard.type('x')
    await keyboard.press('Backspace')
    await keyboard.press('Tab')
    await expect(window.button('Approve once')).toBeFocused()
    await keyboard.press('Enter')
    await window.finished()
  })

  expect(loom.read('plan.txt')).toBe('theirs\nmine')
  expect(loom.read('src/cart.js')).toBe(FIXED_CART)
  expect(loom.read('mine')).toBe('')
  expect(loom.heard('tool')).toContain('theirs and mine')
  await expect(window.card('Ran touch theirs and mine')).toContainText('Edited by you')
  await expect(window.card('Edited src/cart.js')).not.toContainText('Edited by you')
})

test('typing as an approval appears neither approves nor is lost', async ({ loom }) => {
  const reply = gate()
  loom.model.script({ text: 'Looking.', hold: reply.held, ...FIX_CART }, DONE)
  const window = await loom.open()
  const { keyboard } = window.page
  await window.send('Fix it')
  await expect(window.conversation).toContainText('Looking.')

  await keyboard.type('and keep ')
  reply.open()
  await expect(window.dialog).toBeVisible()
  await keyboard.type('the name\n\n')
  await expect(window.field('Waiting messages')).toContainText('and keep the name')
  await window.asked('Math.round')
  await keyboard.type('half a thought')
  await keyboard.press(APPROVE)
  await expect(window.dialog).toContainText('Not approved')
  expect(loom.read('src/cart.js')).toBe(CART)

  await keyboard.press('Shift+Tab')
  await keyboard.press(APPROVE)
  await window.finished()
  await expect(window.composer).toHaveValue('half a thought')
  expect(loom.read('src/cart.js')).toBe(FIXED_CART)
  expect(loom.heard('user')).toContain('and keep the name')
})

test('an approval outlasts a reload and an Esc that closes something else', async ({ loom }) => {
  loom.model.script(FIX_CART)
  const window = await loom.open()
  const { keyboard } = window.page
  await window.send('Fix it')
  await window.asked('Math.round')
  await window.page.reload()
  await window.asked('Math.round')

  await window.button('Workspace: shop').click()
  await expect(window.page.getByRole('menu')).toBeVisible()
  await keyboard.press('Escape')
  await window.button('Settings').click()
  await expect(window.button('Permissions')).toBeVisible()
  await keyboard.press(APPROVE)
  await keyboard.press('Escape')
  await expect(window.button('Settings')).toBeFocused()
  await keyboard.press(EDIT)
  await keyboard.press('ControlOrMeta+f')
  await expect(window.page.locator('.find-widget.visible')).toBeVisible()
  await keyboard.press('Escape')
  await expect(window.page.locator('.find-widget.visible')).toBeHidden()
  await window.page.reload()
  await window.asked('Math.round')

  await keyboard.press('Escape')
  await window.finished('Not run')
  await expect(window.dialog).toBeHidden()
  expect(loom.read('src/cart.js')).toBe(CART)
})

test('each permission mode does what it says', async ({ loom }) => {
  const window = await loom.open()

  await window.radio('Read only').click()
  loom.model.script(edit('notes.txt', 'one', 'first'), { text: 'I may not.' })
  await window.send('Edit')
  await window.finished('I may not.')
  expect(loom.read('notes.txt')).toContain('one')
  expect(loom.heard('tool')).toContain('read-only')

  const reply = gate()
  await window.radio('Auto-edit').click()
  await expect(window.radio('Auto-edit')).toBeChecked()
  loom.model.script(
    edit('notes.txt', 'one', 'first'),
    run('node -p 1 a\u202eb'),
    { hold: reply.held, ...run('echo ran > ran.txt') },
    DONE,
  )
  await window.send('Now edit')
  await window.asked('node -p 1 aU+202Eb')
  expect(loom.read('notes.txt')).toContain('first')
  await window.button('Approve once').click()

  await window.radio('Auto').click()
  await expect(window.radio('Auto')).toBeChecked()
  reply.open()
  await window.finished()
  expect(loom.read('ran.txt')).toContain('ran')
})

test('a question is answered by keyboard, with a choice or in one’s own words', async ({ loom }) => {
  const ask = (question: string) => calling('ask_user', { question, options: ['Euro', 'Yen'] })
  loom.model.script(ask('Which currency?'), ask('And for refunds?'), DONE)
  const window = await loom.open()
  const { keyboard } = window.page
  await window.send('Set it up')

  await expect(window.button('Euro')).toBeEnabled()
  await window.field('Your answer').focus()
  for (const key of ['Enter', 'ArrowDown', 'ArrowDown', 'Enter']) await keyboard.press(key)
  await expect(window.dialog).toContainText('And for refunds?')
  await expect(window.field('Your answer')).toBeFocused()
  await keyboard.type('Whatever was paid\n')
  await window.finished()
  expect(loom.heard('tool')).toMatch(/Yen.*Whatever was paid/s)
})

test('in the smallest window, what is approved stays in view, and an MCP call reads well', async ({
  loom,
}) => {
  const path = `${'long-folder-name/'.repeat(12)}file.txt`
  loom.model.script(write(path, 'first line\n' + 'more\n'.repeat(40)), run('touch shown'), DONE)
  const window = await loom.open()
  await expect(window.changes).toBeVisible()
  await window.resize(720, 480)
  await expect(window.changes).toBeHidden()
  await window.send('Write')
  await window.asked('New file')
  await expect(window.dialog.getByText('first line')).toBeInViewport({ ratio: 1 })
  await expect(window.button('Approve once')).toBeInViewport({ ratio: 1 })
  await window.button('Approve once').click()

  await window.asked('touch shown')
  await window.button('To-dos and changes').click()
  const command = window.dialog.locator('pre')
  await expect(command).toBeInViewport({ ratio: 1 })
  // A trial click fails on an element that is covered.
  await command.click({ trial: true })
  await window.button('Approve once').click()
  await window.finished()

  const canvas = createCanvas(240, 90)
  canvas.getContext('2d').fillRect(20, 20, 200, 50)
  const image = {
    type: 'image',
    mimeType: 'image/png',
    data: canvas.toBuffer('image/png').toString('base64'),
  }
  const issues = { issues: [{ id: 7, title: 'The cart is empty', labels: ['bug'] }] }
  loom.model.script(
    calling('mcp__notes__write', { path: join(loom.workspace, 'plan.md'), text: '# Plan\n\nShip it' }),
    calling('mcp__notes__reply', { result: { content: [image] } }),
    calling('mcp__notes__echo', { text: JSON.stringify(issues) }),
    { text: 'The plan is saved.' },
  )
  loom.reconfigure({
    mcp_servers: { notes: scriptedServer(), broken: scriptedServer({ start: 'crash', stderr: 'No token' }) },
    permissions: { allow: ['mcp__notes__reply', 'mcp__notes__echo'] },
  })
  await window.button('To-dos and changes').click()
  await window.send('Save the plan')
  await expect(window.page.getByText('The MCP server "broken" has failed')).toContainText('No token')
  const preview = window.page.locator('.preview-list')
  await expect(preview).toContainText(/Server: notes.*Tool: write.*# Plan.*Ship it/s)
  await expect(preview.getByRole('listitem').filter({ hasNotText: /./ })).toBeVisible()
  await expect(window.button('Approve once')).toBeInViewport({ ratio: 1 })
  await window.resize(1200, 800)
  await window.button('Approve once').click()
  await window.finished('The plan is saved.')
  expect(loom.read('plan.md')).toBe('# Plan\n\nShip it')

  const picture = await window.unfold('reply (notes)')
  await expect(picture.locator('img')).toHaveJSProperty('naturalWidth', 240)
  const data = await window.unfold('echo (notes)')
  await expect(data.locator('.output')).toContainText('- id: 7 title: The cart is empty')
  await expect(data).toContainText('Undo covers only the workspace')
})
