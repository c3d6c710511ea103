import { createCanvas } from '@napi-rs/canvas'
import { pdfOf } from '../src-main/tools/documents/testing/documents'
import { FOREVER, gate } from './model-server/gate'
import { inspect } from './support/inspector'
import { LONG } from './support/long'
import { expect, test } from './support/loom'
import { calling, DONE, edit, FIX_CART, FIXED_CART, read, run, together, write } from './support/sample'

const PLAN = '## Plan\n\n1. Take a percentage off in `src/cart.js:6`.\n2. Add the rates.\n3. Run the tests.'
const TODOS = calling('task_tracker', {
  action: 'add',
  items: [{ text: LONG.sentence }, { text: 'Run the tests' }],
})

test('from a plan to its undo, each state of a conversation is accessible and fits', async ({ loom }) => {
  loom.write('rates.js', LONG.code)
  loom.model.traits.titleReply = () => ({ text: 'Supplier discounts against their contracts' })
  loom.configure('read-only', { local: loom.model.config('chat'), spare: loom.model.config('anthropic') })
  const window = await loom.launch(loom.workspace)
  const { page, dialog, composer } = window
  const { keyboard } = page
  const writing = gate()

  await test.step('in read-only mode a plan is proposed, and one click carries it out', async () => {
    await composer.fill('See @')
    await expect(page.getByRole('listbox', { name: 'Files' })).toContainText('cart.js')
    await inspect(page, 'mention')
    loom.model.script(
      { ...read('src/cart.js'), thinking: LONG.sentence },
      { text: `${LONG.markdown}\n\n${PLAN}` },
    )
    await window.send(`${LONG.sentence} See @notes.txt first.`)
    await expect(page.getByRole('region', { name: 'Proposed plan' })).toBeVisible()
    expect(loom.heard('user')).toContain('reply with a plan')
    await inspect(page, 'plan')

    const pause = { after: 'rate30 = 30', until: writing.held }
    const rates = write('rates.js', LONG.code.replace(/rate(3|30|50) =/g, 'share$1 ='))
    loom.model.script(
      together(TODOS, read('rates.js')),
      together(FIX_CART, rates, {
        calls: [{ name: 'write_file', arguments: { path: LONG.path, content: LONG.code }, pause }],
      }),
    )
    await composer.fill('Unsent words')
    await window.button('Accept, ask for each edit').press('Enter')
    await expect(window.radio('Ask')).toBeChecked()
    await expect(composer).toBeFocused()
    await expect(composer).toHaveValue('Unsent words')
    await expect(window.conversation).toContainText('export const rate29')
    expect(loom.heard('user')).toMatch(/You may now make changes[^]*I accept the plan/)
  })

  await test.step('edits grow, wait and are reviewed', async () => {
    await window.send(LONG.sentence)
    await expect(window.field('Waiting messages')).toBeVisible()
    await inspect(page, 'writing')
    writing.open()
    await expect(window.button('Approve all')).toBeEnabled()
    await keyboard.press('F8')
    await dialog.getByRole('checkbox', { name: 'Apply hunk 1' }).uncheck()
    await inspect(page, 'review')
    loom.model.script(
      run(`cat rates.js; read -p "Go on? " answer; rm -r test # ${LONG.name}`),
      calling('ask_user', { question: LONG.sentence, options: [LONG.name, 'Neither'] }),
      edit('notes.txt', 'absent', 'present'),
      { error: { status: 401, message: LONG.sentence } },
    )
    await window.button('Approve all').click()
    await window.asked('rm -r test')
    expect(loom.read('src/cart.js')).toBe(FIXED_CART)
    await inspect(page, 'approve-command')
    await window.button('Approve once').click()
    await expect(dialog).toContainText('Go on?')
    await inspect(page, 'command-asks')
    // An empty line is held back for a moment, and a key, unlike a click, does not wait for that.
    await expect(dialog.getByRole('button', { name: 'Send' })).toBeEnabled()
    await window.field('Input for the command').press('Enter')
    await expect(dialog).toContainText('Neither')
    await inspect(page, 'question')
    await dialog.getByRole('button', { name: /Neither/ }).click()
  })

  await test.step('a turn that went wrong is looked at and taken back', async () => {
    await expect(window.button('Retry')).toBeVisible()
    await inspect(page, 'failure')
    await window.card('Files of turn 2').getByRole('listitem').first().getByRole('button').first().click()
    await expect(dialog).toContainText('const discounted')
    await inspect(page, 'changes-review')
    await window.button('Done').click()
    loom.write('src/cart.js', FIXED_CART.replace('Math.round', 'Math.floor'))
    await window.button('Undo the files of turn 2').click()
    await expect(dialog).toContainText('Keep mine')
    await inspect(page, 'undo-conflict')
    await keyboard.press('Escape')
  })

  await test.step('the dialogs give the focus back', async () => {
    for (const [name, key] of Object.entries({ palette: 'Shift+P', history: 'K', shortcuts: '/' })) {
      await composer.focus()
      await keyboard.press(`ControlOrMeta+${key}`)
      await expect(dialog).toContainText(/New session|Supplier discounts/)
      await inspect(page, name)
      await keyboard.press('Escape')
      await expect(composer).toBeFocused()
    }
    await keyboard.press('ControlOrMeta+F')
    await window.field('Find in the conversation').fill('contracts')
    await expect(page.getByRole('main')).toContainText(/\d+ of \d+/)
    await inspect(page, 'find')
  })
})

test('files, previews and the terminal are accessible and fit, beside other sessions', async ({ loom }) => {
  const chart = createCanvas(900, 500)
  chart.getContext('2d').fillRect(100, 100, 300, 300)
  loom.write('chart.png', chart.toBuffer('image/png'))
  loom.write('contract.pdf', pdfOf(['Clause one', 'Clause two']))
  loom.write('prices.csv', LONG.table)
  loom.env.SHELL = '/bin/bash'
  loom.write('../.bash_profile', 'PS1="> "')
  const window = await loom.open('auto-edit')
  const { page } = window
  const { keyboard } = page
  const viewer = page.getByRole('region', { name: 'File', exact: true })

  for (const step of [{ text: 'Thinking it over.', hold: FOREVER }, run('node --test')]) {
    loom.model.script(step)
    await window.send(LONG.sentence)
    await expect(window.conversation).toContainText(step.text ?? 'node --test')
    await window.button('New session').click()
  }
  loom.model.script(
    together(read('contract.pdf'), calling('spreadsheet', { action: 'read', path: 'prices.csv' })),
    together(write('report.md', LONG.markdown), write(LONG.path, LONG.code)),
    DONE,
  )
  await window.send('Turn the contract and the prices into a report')
  await window.finished()
  await inspect(page, 'sessions')

  await keyboard.press('ControlOrMeta+Shift+E')
  const shown = {
    markdown: ['report.md', viewer.getByRole('heading', { name: 'Findings' })],
    table: ['prices.csv', viewer.getByRole('cell', { name: 'Supplier 1', exact: true })],
    pdf: ['contract.pdf', viewer.getByRole('img', { name: 'Page 1' })],
    image: ['chart.png', viewer.getByRole('img', { name: 'chart.png' })],
    code: [`${LONG.path}:22`, viewer.getByText('rate22')],
  } as const
  for (const [kind, [typed, content]] of Object.entries(shown)) {
    await keyboard.press('ControlOrMeta+P')
    await page.getByRole('combobox', { name: 'File' }).fill(typed)
    if (kind === 'code') await inspect(page, 'quick-open')
    await keyboard.press('Enter')
    await expect(content).toBeVisible()
    await inspect(page, `file-${kind}`)
  }

  await keyboard.press('Control+`')
  const lines = page.locator('.xterm-rows')
  await expect(lines).toContainText('>')
  await keyboard.insertText(
    `for n in 0 1 2 3 4 5 6 7; do printf "\\e[3\${n}mcolour$n "; done; printf '\\e[0m\\n'`,
  )
  await keyboard.press('Enter')
  await expect(lines).toContainText('colour7')
  await inspect(page, 'terminal')
})
