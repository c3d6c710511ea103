import { parse } from 'yaml'
import { gate } from './model-server/gate'
import { expect, test } from './support/loom'
import { DONE } from './support/sample'
import type { LoomWindow } from './support/window'

const PRICE = { input: 3, output: 15 }
const LONG_REPLY = { text: `The first answer. ${'Here is one more sentence about the shop. '.repeat(150)}` }

const meter = ({ page }: LoomWindow) => page.getByRole('button', { name: /^Context/ })
const option = ({ page }: LoomWindow, name: string) =>
  page.getByRole('menuitemradio', { name: new RegExp(`^${name}`) })

test('the meter and the thinking control follow the model, before a session and during a turn', async ({
  loom,
}) => {
  loom.model.traits.contextWindow = 32_768
  loom.configure('auto', {
    priced: { ...loom.model.config('ollama'), price: PRICE },
    unknown: loom.model.config('chat'),
  })
  const window = await loom.launch(loom.workspace)
  await meter(window).click()
  await expect(window.dialog).toContainText('takes 32,768 tokens')
  await expect(window.button('Compact now')).toBeDisabled()
  await window.page.keyboard.press('Escape')
  await window.button('Thinking: default').click()
  await option(window, 'Off').click()

  const { held, open } = gate()
  const list = { name: 'list_directory', arguments: { path: '.' } }
  loom.model.script({ text: 'Looking.', hold: held, calls: [list] }, DONE)
  await window.send('Hello')
  await expect(window.conversation).toContainText('Looking.')
  await window.button('Thinking: off').click()
  await option(window, 'On').click()
  await expect(window.button('Thinking: on')).toBeVisible()
  open()
  await window.finished()
  expect(loom.model.requests.map(({ body }) => body.think)).toEqual([false, true])
  await expect(meter(window)).toHaveText(/^\d+%$/)
  await meter(window).click()
  await expect(window.dialog).toContainText(/Tokens in[\d,]+Tokens out\d+Cache hits.*Cost\$0\.0\d*[1-9]/)
  await window.page.keyboard.press('Escape')

  await window.button('Model: priced').click()
  await option(window, 'unknown').click()
  await expect(meter(window)).toHaveText('')
  loom.model.script({ text: 'Switched.' })
  await window.send('And you?')
  await window.finished('Switched.')
  expect(loom.heard('user')).toContain('Hello')
  await expect(meter(window)).toHaveText(/K tokens$/)
  await window.button('History').click()
  await expect(window.field('Selected session')).toContainText(/Cost\$0\.0/)
})

test('/compact leaves everything on screen, and its marker holds what the model gets', async ({ loom }) => {
  loom.model.traits.thinking = 'none'
  loom.configure('auto', { local: loom.model.config('ollama') })
  const window = await loom.launch(loom.workspace)
  await window.send('/compact the prices')
  await expect(window.page.getByRole('alert')).toContainText('nothing to compact')
  await expect(window.composer).toHaveValue('/compact the prices')
  await expect(window.button('Thinking: default')).toBeHidden()

  const reply = gate()
  loom.model.script({ ...LONG_REPLY, hold: reply.held })
  await window.send('/compact/notes.md is a path')
  await expect(window.conversation).toContainText('The first answer.')
  await window.send('/compact the prices')
  await expect(window.page.getByRole('alert')).toContainText('Not compacted.')
  await expect(window.composer).toHaveValue('/compact the prices')
  reply.open()
  await window.finished('The first answer.')

  loom.model.traits.sideReply = () => ({ error: { status: 400, message: 'Out of order' } })
  await window.composer.press('Enter')
  await window.finished('Out of order')
  const summary = gate()
  loom.model.traits.sideReply = () => ({ text: 'They spoke of <b>*tea*</b>.', hold: summary.held })
  await window.button('Retry').click()
  await expect(window.conversation.getByRole('status')).toContainText('Summarising')
  summary.open()
  const marker = await window.unfold(/^Summarised .*: [\d,]+ → [\d,]+ tokens$/)
  await expect(marker.locator('footer')).toBeInViewport()
  expect(loom.heard()).toContain('the prices')
  const shown = await marker.locator('pre').textContent()
  expect(shown).toContain('They spoke of <b>*tea*</b>.')
  await expect(window.conversation).toContainText('The first answer.')
  await expect(window.button('Retry')).toBeHidden()

  loom.model.script(DONE)
  await window.send('Go on')
  await window.finished()
  expect(loom.heard()).toContain(shown)
  expect(loom.heard()).not.toContain('The first answer.')
  await meter(window).click()
  await expect(window.dialog).toContainText('No price known')

  await test.step('after a reload, Retry still means the summary and not one more reply', async () => {
    await window.page.keyboard.press('Escape')
    loom.model.script({ text: LONG_REPLY.text.replace('first', 'second') })
    await window.send('Tell me more')
    await window.finished('The second answer.')
    loom.model.traits.sideReply = () => ({ error: { status: 400, message: 'Broken again' } })
    await window.send('/compact')
    await window.finished('Broken again')
    await window.page.reload()
    loom.model.traits.sideReply = () => ({ text: 'They spoke twice.' })
    await window.button('Retry').click()
    await expect(window.card(/^Summarised/)).toHaveCount(2)
  })
})

test('a turn that the limit or the context stopped leads to the way out', async ({ loom }) => {
  loom.configure('auto', {
    large: { ...loom.model.config('chat'), price: PRICE },
    tiny: { ...loom.model.config('chat'), context_window: 500 },
  })
  loom.reconfigure({ spending_limit: { per_session: 0.001 } })
  const window = await loom.launch(loom.workspace)
  loom.model.script({ calls: [{ name: 'list_directory', arguments: { path: '.' } }] }, DONE)
  await window.send('Look around')
  await window.button('Change the limit').click()
  await expect(window.field('Prices')).toContainText('the limit does not count it')
  await window.field('For a session').fill('lots')
  await window.button('Save').click()
  await expect(window.dialog).toContainText('number of US dollars')
  await window.field('For a session').fill('')
  await window.field('For a turn').fill('$2.50')
  await window.button('Save').click()
  await expect(window.dialog).toContainText('Saved.')
  expect(parse(loom.read(loom.configPath) ?? '').spending_limit).toEqual({ per_turn: 2.5 })
  await window.button('Close').click()

  await window.button('Model: large').click()
  await option(window, 'tiny').click()
  await expect(window.button('Model: tiny')).toBeVisible()
  await window.button('Retry').click()
  loom.model.traits.sideReply = () => ({ text: 'They looked around.' })
  await window.button('Compact now').click()
  await expect(window.conversation).toContainText(/Summarised|Folded|Nothing was compacted/)
  await window.button('Switch model').click()
  await window.page.getByRole('menuitem', { name: 'large' }).click()
  await expect(window.button('Model: large')).toBeVisible()
  await window.finished()
})
