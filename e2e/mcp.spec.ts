import { everythingServer } from '../src-main/mcp/testing/servers'
import { expect, test } from './support/loom'
import { DONE } from './support/sample'

const SECRET = 'sk-demo-0123456789abcdef'

test('a pasted server shows its tools, and a turn gets those that are on', async ({ loom }) => {
  loom.write('.mcp.json', '{ "mcpServers": { "theirs": { "command": "their-server" } } }')
  const window = await loom.open()
  const { page, dialog } = window
  const toggle = (name: string) => page.getByRole('switch', { name, exact: true })

  await test.step('pasted JSON is shown, added and started', async () => {
    await window.button('Settings').click()
    await window.button('MCP servers').click()
    await expect(window.field('MCP servers')).toContainText('Not trusted')
    await window.button('Add a server').click()
    const demo = { ...everythingServer(), env: { DEMO_TOKEN: SECRET }, autoApprove: ['get-sum'] }
    await window.field('JSON').fill(JSON.stringify({ mcpServers: { demo } }))
    await expect(window.field('Servers found')).toContainText('With DEMO_TOKEN')
    await expect(dialog).toContainText('grants nothing')
    await window.button('Add').click()
    await expect(toggle('get-sum')).toBeChecked()
  })

  await test.step('a tool is switched off, and an edit keeps that and the secret', async () => {
    await window.field('Filter tools').fill('echo')
    await expect(toggle('get-sum')).toBeHidden()
    await toggle('echo').uncheck()
    await window.button('Edit').click()
    await expect(window.field('Value of variable 1')).toHaveValue('')
    await window.field('Time limit in seconds').fill('30')
    await window.button('Save').click()
    await expect(toggle('get-sum')).toBeChecked()
    await expect(toggle('echo')).not.toBeChecked()
    expect(loom.read(loom.configPath)).toMatch(/DEMO_TOKEN: \$\{key:DEMO_TOKEN\}[^]*timeout: 30/)
    await window.radio('Log').click()
    await expect(page.getByRole('log', { name: 'Log' })).toContainText('Starting default (STDIO) server')
    await window.button('Close').click()
  })

  await test.step('a turn calls another once that is approved', async () => {
    loom.model.script({ calls: [{ name: 'mcp__demo__get-sum', arguments: { a: 2, b: 3 } }] }, DONE)
    await window.send('Add them up')
    await window.asked('get-sum')
    await dialog.getByRole('button', { name: /^Approve/ }).click()
    await window.finished()
    expect(loom.heard('tool')).toContain('The sum of 2 and 3 is 5.')
    expect(loom.model.requests.at(-1)?.tools).not.toContain('mcp__demo__echo')
  })

  await test.step('it is removed, and the workspace’s own is trusted from the same page', async () => {
    await window.button('Settings').click()
    await window.button('MCP servers').click()
    await window.field('MCP servers').getByRole('button', { name: /^demo/ }).click()
    await window.button('Remove…').click()
    await window.button('Remove').click()
    await window.button('Review and trust…').click()
    await expect(window.field('Effects')).toContainText('outside the sandbox: their-server')
    await window.button('Trust').click()
    await expect(window.field('MCP servers').getByRole('listitem')).toHaveText(/^theirs Not started/)
  })
})
