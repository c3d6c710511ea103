import { parse } from 'yaml'
import { expect, test } from './support/loom'
import { DONE } from './support/sample'

test('models are added, edited, chosen and removed without losing other settings', async ({ loom }) => {
  const local = { ...loom.model.config('chat'), max_output_tokens: 900, tier: 2, headers: { 'x-team': 'a' } }
  const config = () => parse(loom.read(loom.configPath) ?? '')
  loom.configure('ask', { local })
  const window = await loom.launch(loom.workspace)
  await window.button('Settings').click()

  await window.button('Edit local').click()
  await window.field('Context window').fill('64000')
  await window.button('Save').click()
  await window.button('Add a model').click()
  expect(config().models.local).toEqual({ ...local, context_window: 64000 })

  await window.radio('Any URL').click()
  await window.field('Server URL').fill(local.base_url)
  await window.field('Model ID').fill('no-such-model')
  await window.button('Test').click()
  await expect(window.field('Test failed')).toContainText('no-such-model')
  expect(loom.model.rejections.splice(0)).toHaveLength(1)
  await window.field('Model ID').fill('scripted-mini')
  await window.field('Name').fill('local')
  await expect(window.dialog).toContainText('already a model named local')
  await expect(window.button('Save')).toBeDisabled()
  await window.field('Name').fill('mini')
  await window.button('Save').click()
  await expect(window.button('Edit mini')).toBeVisible()

  await window.button('Permissions').click()
  await window.dialog.getByText('Auto-edit').click()
  await expect.poll(() => config().permissions.mode).toBe('auto-edit')
  await window.button('Close').click()
  await expect(window.radio('Auto-edit')).toBeChecked()

  await window.button('Model: local').click()
  await window.page.getByRole('menuitemradio', { name: 'mini' }).click()
  loom.model.script(DONE)
  await window.send('Hello')
  await window.finished()
  expect(loom.model.requests.at(-1)?.body.model).toBe('scripted-mini')

  await window.button('Settings').click()
  await window.button('Make default').click()
  await expect.poll(() => config().default_model).toBe('mini')
  await window.button('Remove local').click()
  expect(Object.keys(config().models)).toEqual(['local', 'mini'])
  await window.button('Remove').click()
  await expect.poll(() => Object.keys(config().models)).toEqual(['mini'])
})

test('adding the first model clears the complaint and leads back to the message', async ({ loom }) => {
  const window = await loom.launch(loom.workspace)
  await window.send('Hello')
  await expect(window.page.getByRole('alert')).toContainText('Not sent.')
  await window.button('Add a model').click()
  await window.radio('Any URL').click()
  await window.field('Server URL').fill(loom.model.config('chat').base_url)
  await window.field('Model ID').fill('scripted')
  await window.button('Save').click()
  await expect(window.button('Edit scripted')).toBeVisible()
  await window.button('Close').click()
  await expect(window.composer).toBeFocused()
  await expect(window.composer).toHaveValue('Hello')
  await expect(window.page.getByRole('alert')).toBeHidden()
})

test('a tier, roles and prices are set under Advanced, and a built-in model has no server', async ({
  loom,
}) => {
  const local = { ...loom.model.config('ollama'), note: 'mine' }
  const own = { provider: 'builtin', model: `${loom.userHome}/gone.gguf` }
  const config = () => parse(loom.read(loom.configPath) ?? '')
  loom.model.traits.contextWindow = 8192
  loom.configure('ask', { local, own })
  const window = await loom.launch(loom.workspace)
  await window.button('Settings').click()
  await expect(window.field('Models')).toContainText('Context of 8,192 tokens · vision · tools · thinking')
  await expect(window.field('Models')).not.toContainText('Tier')

  await window.button('Edit local').click()
  await expect(window.field('Input price')).toBeHidden()
  await window.dialog.getByText('Advanced').click()
  await window.radio('1 small').click()
  await window.radio('High').click()
  await expect(window.dialog).toContainText('The other roles act in tasks.')
  await window.field('planner').uncheck()
  await window.field('Vision').getByRole('radio', { name: 'No' }).click()
  await window.field('Input price').fill('0.5')
  await window.button('Save').click()
  await expect(window.dialog).toContainText('both input and output')
  await window.field('Output price').fill('2')
  await window.button('Save').click()
  await expect(window.field('Models')).toContainText(
    /Tier 1.*no vision.*\$0\.50 in.*Roles: executor, verifier/,
  )
  const roles = ['executor', 'verifier', 'extractor']
  const chosen = { tier: 1, roles, thinking: 'high', vision: false, price: { input: 0.5, output: 2 } }
  expect(config().models.local).toEqual({ ...local, ...chosen })

  await window.button('Edit own').click()
  await window.field('Model file').fill(`${loom.userHome}/other.gguf`)
  await expect(window.field('Server URL').or(window.field('API key'))).toHaveCount(0)
  await window.button('Save').click()
  await expect.poll(() => config().models.own).toEqual({ ...own, model: `${loom.userHome}/other.gguf` })
  await window.button('Find or download').click()
  await expect(window.dialog).toContainText('Found no running model server')
})
