import { expect, test } from './support/loom'
import { calling, DONE } from './support/sample'

const SECRET = 'correct horse'
const ASKS = 'read -p "Name? " name; read -s -p "Password: " word; echo; echo "$name has ${#word} letters"'

test('the terminal is the user’s own shell, and outlasts the pane and a reload', async ({ loom }) => {
  loom.env.SHELL = '/bin/bash'
  loom.write('../.bash_profile', 'PS1="> "')
  const window = await loom.open()
  const { page } = window
  const pane = page.getByRole('region', { name: 'Terminal' })
  const lines = pane.locator('.xterm-rows')
  const input = pane.getByRole('textbox', { name: 'Terminal input' })
  const run = (command: string) => page.keyboard.insertText(command).then(() => page.keyboard.press('Enter'))

  await expect(window.composer).toBeFocused()
  await page.keyboard.press('Control+`')
  await expect(input).toBeFocused()
  await expect(lines).toContainText('>')
  await run('yes')
  await expect(lines).toContainText('yyy')
  await page.keyboard.press('Control+c')
  await expect(lines).toContainText('>')
  // It asks the terminal what it is, and takes the answer. A second answer would land on the command line.
  await run(`clear; kept=7; read -rsd c -p $'\\e[c' what; echo "in \${PWD##*/} 日本 \${what:2}"`)
  await expect(lines).toContainText('in shop 日本 ?1;2')

  await page.keyboard.press('Control+`')
  await expect(window.composer).toBeFocused()
  await page.keyboard.press('Control+`')
  await expect(lines).toContainText('in shop')
  await page.reload()
  await expect(lines).toContainText('in shop')
  await lines.click({ force: true })
  await page.keyboard.type('echo $kept$kept\n')
  await expect(lines).toContainText('> echo $kept$kept77')

  await window.choose(window.button('Terminal menu'), 'Select the visible lines')
  await window.button('Add the selection to the message').click()
  await expect(window.composer).toHaveValue(/^From my terminal:\n```\n[^]*\n77\n>\n```\n$/)

  await window.button('New terminal').click()
  await expect(pane.getByRole('tab', { name: 'bash 2', selected: true })).toBeVisible()
  await expect(input).toBeFocused()
  await run('exit 3')
  await expect(pane.getByRole('status')).toContainText('The shell exited with code 3.')
  await page.keyboard.press('Enter')
  await expect(pane.getByRole('status')).toBeEmpty()
  await run('(echo up$((1+1)); exec sleep 600)')
  await expect(lines).toContainText('up2')
  await window.button('Close bash 2').click()
  await window.button('Close and end it').click()
  await expect(lines).toContainText('77')
  await expect(input).toBeFocused()
  await page.keyboard.press('F6')
  await expect(input).not.toBeFocused()
})

test('a command that asks is answered in the window, also after a reload', async ({ loom }) => {
  loom.model.script(calling('shell_execute', { command: ASKS }), DONE)
  const window = await loom.open()
  await window.send('Sign me in')
  await window.asked('read -p')
  await window.dialog.getByRole('button', { name: /^Approve/ }).click()
  const question = window.page.getByRole('dialog', { name: 'A command waits for your input' })
  await expect(question.locator('pre')).toHaveText('Name?')

  await window.page.reload()
  await window.field('Input for the command').fill('Zoë')
  await window.page.keyboard.press('Enter')
  const hidden = window.field('Hidden input for the command')
  await expect(hidden).toHaveAttribute('type', 'password')
  await expect(hidden).toBeFocused()
  await window.page.keyboard.type(`${SECRET}\n`)
  await window.finished()
  expect(loom.heard('tool')).toMatch(/Zoë has 13 letters[^]*a hidden answer/)
  expect(loom.heard()).not.toContain(SECRET)
})
