import { parse } from 'yaml'
import { ALWAYS, APPROVE, EDIT } from './support/keys'
import { expect, test } from './support/loom'
import { DONE, edit, manyReads, read, run } from './support/sample'

test('“Always allow” stores the rule that it shows, where the user wants it', async ({ loom }) => {
  const check = run('node --check src/cart.js')
  loom.model.script(run('ls src'), check, check, run('touch theirs'), DONE)
  const window = await loom.open()
  const { keyboard } = window.page
  await window.send('Check it')

  await window.asked('node --check')
  await expect(window.card('Ran ls src')).toBeVisible()
  await expect(window.dialog).toContainText('ask mode')
  await expect(window.radio('This workspace')).toBeChecked()
  const rule = await window.field('Rules to store').innerText()
  expect(rule).toMatch(/^shell_execute\(node --check/)
  await window.radio('This session').click()
  await keyboard.press(ALWAYS)

  await window.asked('touch theirs')
  await window.card('Ran node').last().getByRole('button', { expanded: false }).click()
  await expect(window.card('Ran node').last()).toContainText(rule)
  await expect(window.radio('This workspace')).toBeChecked()
  await keyboard.press(EDIT)
  await keyboard.type(' mine')
  await expect(window.dialog).toContainText('stores your edited command exactly')
  await window.radio('Everywhere').click()
  await keyboard.press(ALWAYS)
  await window.finished()

  await window.openPermissions()
  await expect(window.dialog.getByRole('list', { name: 'This session' })).toContainText(rule)
  await expect(window.dialog.getByRole('list', { name: 'Everywhere' })).toContainText(
    'shell_execute(=touch theirs mine)',
  )
  await window.button('Close').click()
  await window.button('New session').click()
  loom.model.script(run('touch theirs mine'), check)
  await window.send('Again')
  await window.asked('node --check')
})

test('rules are added and removed in the settings, and the audit names them', async ({ loom }) => {
  const window = await loom.open('auto')
  const { keyboard } = window.page
  const denied = () => parse(loom.read(loom.configPath) ?? '').permissions.deny ?? []
  async function add(rule: string) {
    await window.field('New rule').fill(rule)
    await keyboard.press('Enter')
  }

  await window.openPermissions()
  await expect(window.radio('This session')).toBeHidden()
  await add('npm test')
  await expect(window.dialog.getByRole('alert')).toContainText('A rule is a tool name')
  await add('raed_file(src/**)')
  await expect(window.dialog.getByRole('alert')).toContainText('read_file')
  await window.radio('Deny').click()
  await window.radio('Everywhere').click()
  await add('read_file(src/**)')
  await expect(window.dialog.getByRole('list', { name: 'Everywhere' })).toHaveText(
    'Denyread_file(src/**)Your config',
  )
  expect(denied()).toEqual(['read_file(src/**)'])
  await window.button('Close').click()

  loom.model.script(
    read('src/cart.js'),
    read('missing.txt'),
    manyReads(55),
    edit('notes.txt', 'one', '<b>1</b>'),
    DONE,
  )
  await window.send('Look around')
  await window.finished()
  await window.button('Audit').click()
  const calls = window.field('Calls').getByRole('listitem')
  await expect(calls).toHaveCount(50)
  await expect(calls.first()).toContainText(/Turn 1.*Edited notes.txt.*edit_file.*auto.*1 change/)
  await calls.first().getByRole('button').press('Enter')
  await expect(calls.first()).toContainText('new_string<b>1</b>')
  await window.radio('Denied and failed').click()
  await expect(calls).toHaveText([/missing.txt.*Failed/, /read_file\(src\/\*\*\).*Denied/])
  await window.radio('All calls').click()
  await window.button('Show earlier calls').click()
  await expect(calls).toHaveCount(58)
  await keyboard.press('Escape')

  await window.openPermissions()
  await window.button('Remove read_file(src/**)').click()
  await expect(window.dialog).toContainText('No rules yet')
  expect(denied()).toEqual([])
})

test('the window says whether commands run in the sandbox', async ({ loom }) => {
  loom.model.script(run('touch a'), DONE, run('touch b'))
  const window = await loom.open()
  await expect(window.button('Sandbox on')).toBeVisible()
  await window.send('Go')
  await window.asked('In the sandbox')
  await window.page.keyboard.press(APPROVE)
  await window.finished()

  loom.reconfigure({ permissions: { sandbox: 'off' } })
  await window.refocus()
  await window.send('Again')
  await window.asked('No sandbox')
  await window.button('Sandbox off').click()
  await expect(window.field('Sandbox')).toContainText('config')
  await window.page.keyboard.press('Escape')
  await expect(window.field('Sandbox')).toBeHidden()
  await window.asked('touch b')
})
