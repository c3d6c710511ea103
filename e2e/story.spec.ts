import { FORMATS } from './model-server'
import { gate } from './model-server/gate'
import { expect, test } from './support/loom'
import { CART, FIX_CART, FIXED_CART, read, run } from './support/sample'

const KEY = 'key-for-the-scripted-model'
const PRESETS = { anthropic: 'Anthropic', chat: 'LM Studio', responses: 'OpenAI', ollama: 'Ollama' }

for (const format of FORMATS) {
  test(`from the first launch to the next day, over ${format}`, async ({ loom }) => {
    const { model } = loom
    model.traits.apiKey = KEY
    const window = await loom.launch()

    await test.step('pick a folder, then add and test a model', async () => {
      await window.pickFolder(loom.workspace)
      await expect(window.composer).toBeVisible()
      await window.button('Add a model').click()
      await window.radio(PRESETS[format]).click()
      await window.field('Server URL').fill(model.config(format).base_url)
      if (format === 'responses') await window.radio('Responses').click()
      await window.field('API key').fill(KEY)
      await expect(window.dialog).toContainText('keys.json, which only you can read')
      await window.button('List models').click()
      await window.button('scripted').click()
      await window.button('Test').click()
      await expect(window.field('Test passed').getByRole('listitem')).toHaveCount(3)
      await window.button('Save').click()
      await expect(window.dialog).toContainText('key in a private file')
      await window.button('Close').click()
      expect(loom.read(loom.configPath)).not.toContain(KEY)
    })

    await test.step('ask for a change and watch it arrive', async () => {
      const thought = gate()
      const said = gate()
      model.script(
        { thinking: 'The bug must be in the cart.', hold: thought.held, ...read('src/cart.js') },
        { text: 'The discount is **subtracted** as an amount.', hold: said.held, ...FIX_CART },
        run('node --test'),
        { text: 'Fixed:\n\n```js\nconst fixed = true\n```' },
      )
      await window.send('Fix the discount')
      await expect(window.card('Thinking')).toContainText('The bug must be in the cart.')
      thought.open()
      await expect(window.card('Read src/cart.js')).toContainText('Done')
      await expect(window.conversation.locator('strong')).toHaveText('subtracted')
      said.open()
    })

    await test.step('approve the diff and see the tests run', async () => {
      await window.asked('Math.round')
      await expect(window.dialog).toContainText('+2 −1')
      await expect(window.card('Edit src/cart.js')).toContainText('Waiting for approval')
      expect(loom.read('src/cart.js')).toBe(CART)
      await window.button('Approve once').click()
      await window.asked('node --test')
      expect(loom.read('src/cart.js')).toBe(FIXED_CART)
      await window.button('Approve once').click()
      await window.finished('const fixed = true')
      await expect(window.card('Edited src/cart.js')).toContainText('+2 −1')
      await expect(window.card('Ran node --test')).toContainText('pass 2')
      await expect(window.conversation.locator('.hljs-keyword')).toHaveText('const')
      expect(loom.heard('tool')).toContain('pass 2')
    })

    await test.step('undo the edit and quit', async () => {
      await window.button('Undo src/cart.js').click()
      await expect(window.button('Redo src/cart.js')).toBeVisible()
      expect(loom.read('src/cart.js')).toBe(CART)
      await window.app.close()
    })

    await test.step('find the conversation again and go on', async () => {
      const next = await loom.launch()
      await expect(next.field('Sessions')).toContainText('Fix the discount')
      await expect(next.card('Ran node --test')).toContainText('pass 2')
      model.script({ text: 'You undid my edit.' })
      await next.send('Where were we?')
      await next.finished('You undid my edit.')
      expect(loom.heard()).toMatch(/Fix the discount.*pass 2.*undid.*Where were we\?/s)
      expect(new Set(model.requests.map((request) => request.format))).toEqual(new Set([format]))
    })
  })
}
