import { join } from 'node:path'
import { stringify } from 'yaml'
import { everythingServer } from '../src-main/mcp/testing/servers'
import { skillText } from '../src-main/skills/testing/skill-text'
import { inspect } from './support/inspector'
import { LONG } from './support/long'
import { expect, test } from './support/loom'

test('the welcome screen and each page of the settings are accessible and fit', async ({ loom }) => {
  loom.model.traits.models = ['scripted', LONG.name]
  loom.env.LOOM_LOCAL_SERVERS = `ollama=${loom.model.url}`
  loom.write(
    loom.configPath,
    stringify({
      mcp_servers: { demo: everythingServer(), [LONG.name.slice(0, 30)]: { command: 'no-such-server' } },
    }),
  )
  loom.write(
    '.loom/config.yaml',
    stringify({ hooks: { user_message: [{ command: `echo ${LONG.sentence}` }] } }),
  )
  const window = await loom.launch()
  const { page, dialog } = window

  await expect(window.button('Start with scripted')).toBeVisible()
  await inspect(page, 'welcome')
  await window.button("Paste a provider's key").click()
  await inspect(page, 'welcome-key')
  await window.button('Back').click()
  await window.willPick(loom.workspace)
  await window.button(`Start with ${LONG.name}`).click()
  await expect(window.button('Review…')).toBeVisible()
  await inspect(page, 'new-session')
  await window.button('Review…').click()
  await expect(window.button('Trust')).toBeEnabled()
  await inspect(page, 'trust')
  await dialog.getByRole('button', { name: 'Not now' }).click()

  await window.button('Settings').click()
  await expect(window.field('Models')).toContainText('Context of')
  await inspect(page, 'settings-models')
  await window.button('Add a model').click()
  await dialog.getByText('Advanced').click()
  await inspect(page, 'settings-model-form')
  const pages = page.getByRole('navigation', { name: 'Settings pages' }).getByRole('button')
  for (const name of (await pages.allInnerTexts()).slice(1)) {
    await pages.getByText(name.trim()).click()
    await inspect(page, `settings-${name.trim().toLowerCase().split(' ')[0]}`)
  }
  await window.button('MCP servers').click()
  await window.field('MCP servers').getByRole('button', { name: /^demo/ }).click()
  await window.button('Start now').click()
  await expect(page.getByRole('switch', { name: 'get-sum', exact: true })).toBeVisible()
  await inspect(page, 'settings-mcp-server')
  await window.button('All servers').click()
  await window.button('Add a server').click()
  await inspect(page, 'settings-mcp-add')
})

test('the screens of processes and skills are accessible and fit', async ({ loom }) => {
  const own = {
    name: LONG.name,
    description: LONG.sentence,
    persona: LONG.sentence,
    tags: [LONG.name],
    personna: '',
  }
  loom.write(join(loom.home, 'processes', `${LONG.name}.yaml`), stringify(own))
  loom.write(join(loom.home, 'skills/tax/SKILL.md'), skillText('tax', LONG.sentence))
  loom.write('../pack/process.yaml', stringify({ ...own, name: 'pack' }))
  loom.write('../pack/tools/sum.js', `export default { name: 'sum', description: '${LONG.sentence}' }\n`)
  const window = await loom.open()
  const { page, dialog } = window
  const open = (name: string) =>
    page.getByRole('list', { name: 'Processes' }).getByText(name, { exact: true }).first().click()

  await window.button('Processes').click()
  await expect(page.getByRole('main')).toContainText('research-report')
  await inspect(page, 'processes')
  await open('market-research')
  await expect(page.getByRole('listbox', { name: 'Phases' })).toBeVisible()
  await inspect(page, 'process')
  await window.button('Processes').click()
  await open(LONG.name)
  await window.button('Edit').click()
  await expect(page.getByRole('region', { name: 'Check' })).toContainText('personna')
  await inspect(page, 'process-editor')
  await window.button('Processes').click()
  await window.button('Install…').click()
  await window.field('Source').fill(join(loom.userHome, 'pack'))
  await inspect(page, 'install')
  await window.button('Review').click()
  await expect(dialog).toContainText('outside the sandbox')
  await inspect(page, 'install-review')
  await window.button('Close').click()
  await window.button('Skills').click()
  await expect(page.getByRole('main')).toContainText('tax')
  await inspect(page, 'skills')
})
