import { join } from 'node:path'
import { parse } from 'yaml'
import { expect, type Loom, test } from './support/loom'
import { layer, startOllama } from './support/ollama'
import { DONE } from './support/sample'
import { startVendors } from './support/vendors'

const MB = 1024 ** 2
const config = (loom: Loom) => parse(loom.read(loom.configPath) ?? '')

test('one click on a model that was found leads to the folder and a first answer', async ({ loom }) => {
  const vendors = loom.closeLater(await startVendors(loom.userHome, {}))
  loom.write('../.bash_profile', 'export OPENAI_API_KEY=an-expired-key')
  Object.assign(loom.env, vendors.env, {
    SHELL: '/bin/bash',
    TERM: '',
    LOOM_LOCAL_SERVERS: `ollama=${loom.model.url}`,
  })
  delete loom.env.OPENAI_API_KEY
  const window = await loom.launch()
  const found = (name: string) => window.page.getByRole('region', { name, exact: true })
  await expect(found('Ollama')).toContainText('stays on this computer')
  await expect(found('OpenAI')).toContainText('refused the key in OPENAI_API_KEY')
  expect(vendors.seen).toEqual(['api.openai.com an-expired-key'])

  await test.step('what was installed meanwhile shows on coming back', async () => {
    loom.model.traits.models = ['newcomer', 'scripted']
    await window.refocus()
    await expect(window.button('Start with newcomer')).toBeVisible()
  })

  await window.willPick(loom.workspace)
  await window.button('Start with scripted').click()
  await expect(window.composer).toBeFocused()
  loom.model.script(DONE)
  await window.send('Hello')
  await window.finished()
  expect(config(loom)).toEqual({
    default_model: 'scripted',
    models: { scripted: loom.model.config('ollama') },
  })
})

test('a key is pasted by keyboard, and the window says where files will go', async ({ loom }) => {
  const key = 'sk-or-a-key-for-this-test'
  const models = Array.from({ length: 40 }, (_, number) => `maker/model-${number}`)
  const vendors = loom.closeLater(await startVendors(loom.userHome, { 'openrouter.ai': { key, models } }))
  Object.assign(loom.env, vendors.env)
  const window = await loom.launch(loom.workspace)
  const { keyboard } = window.page
  const form = window.page.getByRole('region', { name: "Paste a provider's key" })

  await test.step('Back returns the focus to where it was, and a file that is no model is refused', async () => {
    await window.button('Other sizes and files').press('Enter')
    await expect(window.button('Back')).toBeFocused()
    await keyboard.press('Enter')
    await expect(window.button('Other sizes and files')).toBeFocused()
    await keyboard.press('Enter')
    await window.willPick(join(loom.workspace, 'src/cart.js'))
    await window.button('Choose a file…').press('Enter')
    await expect(window.page.getByRole('alert')).toContainText('GGUF')
  })

  await window.button("Paste a provider's key").press('Enter')
  await keyboard.insertText('meant-for-anthropic')
  await window.radio('OpenRouter').press('Space')
  await expect(window.field('API key')).toHaveValue('')
  await expect(form).toContainText(/files go to OpenRouter.*\(openrouter\.ai\)/)
  await expect(form).toContainText('Loom keeps it in ~/.loom/keys.json')
  await keyboard.press('Tab')
  await keyboard.insertText(key.slice(0, 12))
  await keyboard.press('Enter')
  await expect(form.getByRole('alert')).toContainText('OpenRouter refused this key')
  await keyboard.insertText(key.slice(12))
  await keyboard.press('Enter')
  await window.field('Search models').fill('MODEL 37')
  await keyboard.press('Tab')
  await keyboard.press('Enter')

  await expect(window.composer).toBeFocused()
  await expect(window.button('Model: model-37')).toBeVisible()
  expect(loom.read(loom.configPath)).not.toContain(key)
  expect(loom.read('../.loom/keys.json')).toContain(key)
})

test("Ollama's download survives a failure, a cancel and a reload, and then starts", async ({ loom }) => {
  const ollama = loom.closeLater(await startOllama())
  loom.env.LOOM_LOCAL_SERVERS = `ollama=${ollama.url}`
  const window = await loom.launch(loom.workspace)
  const downloads = window.page.getByRole('list', { name: 'Downloads' })
  async function pull(button: string) {
    const before = ollama.pulls.length
    await window.button(button).click()
    await expect.poll(() => ollama.pulls.length).toBe(before + 1)
    return ollama.pulls[before]!
  }

  await window.button('Other sizes').click()
  const failing = await pull('Download qwen3:8b')
  failing.end(layer('a', MB, 90 * MB), { error: 'max retries exceeded' })
  await expect(downloads.getByRole('alert')).toContainText('max retries exceeded')

  const cancelled = await pull('Try again')
  cancelled.say(layer('a', 20 * MB, 90 * MB), layer('b', 5 * MB, 10 * MB))
  await window.page.reload()
  await expect(downloads).toContainText('25 MB of 100 MB')
  await window.button('Settings').click()
  await expect(window.dialog).toContainText('25 MB of 100 MB')
  await window.button('Close').click()
  await window.button('Cancel').click()
  await expect.poll(() => cancelled.hungUp).toBe(true)

  const last = await pull('Resume')
  last.end({ status: 'success' })
  await expect(window.button('Model: qwen3-8b')).toBeVisible()
  await expect(window.composer).toBeFocused()
  expect(config(loom).default_model).toBe('qwen3-8b')
})
