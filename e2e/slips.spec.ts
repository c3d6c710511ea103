import { gate } from './model-server/gate'
import { ALWAYS, APPROVE, DENY, EDIT } from './support/keys'
import { expect, test } from './support/loom'
import { calling, CART, DONE, FIX_CART, FIXED_CART, run, write } from './support/sample'

const ask = (question: string) => calling('ask_user', { question, options: ['Yes', 'No'] })

test('no shortcut approves past an unsent message, which can be the reason for denying', async ({ loom }) => {
  loom.model.script(run('echo x > ran.txt'), DONE)
  const window = await loom.open()
  const { keyboard } = window.page
  await window.send('Run it')
  await window.asked('echo x')

  await keyboard.type('no, do not run that')
  for (const key of [APPROVE, APPROVE, ALWAYS]) await keyboard.press(key)
  await expect(window.dialog.getByRole('alert')).toContainText('Not approved')
  await keyboard.press('Shift+Tab')
  await expect(window.button('Deny with my message')).toBeFocused()
  await keyboard.press('Enter')
  await window.finished()
  expect(loom.read('ran.txt')).toBeNull()
  expect(loom.heard('tool')).toContain('no, do not run that')
  await expect(window.composer).toHaveValue('')
})

test('an approval or a choice cannot be given the moment it appears', async ({ loom }) => {
  const question = gate()
  loom.model.script(run('echo x > ran.txt'), { hold: question.held, ...ask('Drop the table?') }, DONE)
  const window = await loom.open()
  const { keyboard, clock } = window.page
  await expect(window.composer).toBeFocused()
  await window.stopClock()
  await window.send('Go')

  await window.runUntil(window.dialog)
  await clock.runFor(300)
  await keyboard.press(APPROVE)
  await expect(window.button('Approve once')).toBeDisabled()
  await clock.runFor(200)
  await window.asked('echo x')
  expect(loom.read('ran.txt')).toBeNull()
  await keyboard.press(APPROVE)

  // One that came in the same frame would have taken the approval's place, and be held for longer.
  await window.runUntil(window.dialog, { visible: false })
  question.open()
  await window.runUntil(window.button('Yes'))
  await clock.runFor(300)
  await expect(window.button('Yes')).toBeDisabled()
  await clock.runFor(200)
  await expect(window.button('Yes')).toBeEnabled()
})

test('a question takes the focus only from a composer that is at rest', async ({ loom }) => {
  const second = gate()
  loom.model.script(ask('Use tabs?'), { hold: second.held, ...ask('Drop the table?') })
  const window = await loom.open()
  const { keyboard, clock } = window.page
  await expect(window.composer).toBeFocused()
  await window.stopClock()
  await window.send('Go')

  await window.runUntil(window.dialog)
  await keyboard.type('also add tests\n')
  await window.runUntil(window.field('Waiting messages'))
  await keyboard.press('Shift+Tab')
  await keyboard.type('Spaces\n')
  await window.runUntil(window.conversation.getByText('Spaces'))
  await window.composer.click()
  await clock.runFor(3000)
  second.open()
  await window.runUntil(window.dialog.getByText('Drop the table?'))
  await expect(window.field('Your answer')).toBeFocused()
  expect(loom.heard('tool')).toContain('Spaces')
  expect(loom.heard('user')).toContain('also add tests')
})

test('the first Esc leaves a text box and keeps its text, and the next stops the turn', async ({ loom }) => {
  loom.model.script(write('plan.txt', ''), run('touch theirs'), ask('Why?'))
  const window = await loom.open()
  const { keyboard } = window.page
  async function typeAndLeave(text: string) {
    await keyboard.type(text)
    await keyboard.press('Escape')
    await expect(window.dialog).toBeFocused()
  }
  await window.send('Go')

  await window.asked('New file')
  await keyboard.press(EDIT)
  await typeAndLeave('42')
  await keyboard.press(APPROVE)

  await window.asked('touch theirs')
  expect(loom.read('plan.txt')).toBe('42')
  await keyboard.press(EDIT)
  await typeAndLeave(' and mine')
  await expect(window.field('Command')).toHaveValue('touch theirs and mine')
  await keyboard.press(DENY)
  await typeAndLeave('a long reason')
  await keyboard.press(DENY)
  await keyboard.press(APPROVE)

  await window.field('Your answer').focus()
  expect(loom.heard('tool')).toContain('a long reason')
  await typeAndLeave('Because')
  await keyboard.press('Escape')
  await expect(window.button('Stop')).toBeHidden()
})

test('arrow keys pass over the modes without choosing one', async ({ loom }) => {
  loom.model.script(run('echo x > ran.txt'), DONE)
  const window = await loom.open()
  const { keyboard } = window.page
  await window.send('Run it')
  await window.asked('echo x')
  await window.radio('Ask').focus()
  for (const mode of ['Auto-edit', 'Auto', 'Read only']) {
    await keyboard.press('ArrowRight', { delay: 50 })
    await expect(window.radio(mode)).toBeFocused()
  }
  await keyboard.press(DENY)
  await keyboard.press('Enter')
  await window.finished()
  await expect(window.radio('Ask')).toBeChecked()
  expect(loom.read('ran.txt')).toBeNull()
})

test('a double click on Undo does not redo', async ({ loom }) => {
  loom.model.script(FIX_CART, DONE)
  const window = await loom.open('auto')
  const { mouse, clock } = window.page
  await window.send('Fix it')
  await window.finished()
  await expect(window.button('Undo turn 1')).toBeEnabled()
  await window.stopClock()

  await window.button('Undo turn 1').click()
  await window.runUntil(window.button('Redo turn 1'))
  await mouse.down()
  await mouse.up()
  await clock.runFor(500)
  await mouse.down({ clickCount: 2 })
  await mouse.up({ clickCount: 2 })
  await clock.resume()
  await expect(window.changes.getByRole('status')).toContainText('Undid the changes to 1 file')
  expect(loom.read('src/cart.js')).toBe(CART)

  await window.button('Redo turn 1').click()
  await expect.poll(() => loom.read('src/cart.js')).toBe(FIXED_CART)
})
