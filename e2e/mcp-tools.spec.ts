import { join } from 'node:path'
import { createCanvas } from '@napi-rs/canvas'
import { scriptedServer } from '../src-main/mcp/testing/servers'
import { expect, test } from './support/loom'
import { calling, DONE } from './support/sample'

test('a call to an MCP server reads well in its approval and its card', async ({ loom }) => {
  const canvas = createCanvas(240, 90)
  canvas.getContext('2d').fillRect(20, 20, 200, 50)
  const image = {
    type: 'image',
    mimeType: 'image/png',
    data: canvas.toBuffer('image/png').toString('base64'),
  }
  const issues = { issues: [{ id: 7, title: 'The cart is empty', labels: ['bug'] }] }
  loom.model.script(
    calling('mcp__notes__write', { path: join(loom.workspace, 'plan.md'), text: '# Plan\n\nShip it' }),
    calling('mcp__notes__reply', { result: { content: [image] } }),
    calling('mcp__notes__echo', { text: JSON.stringify(issues) }),
    DONE,
  )
  loom.configure()
  loom.reconfigure({
    mcp_servers: { notes: scriptedServer(), broken: scriptedServer({ start: 'crash', stderr: 'No token' }) },
    permissions: { allow: ['mcp__notes__reply', 'mcp__notes__echo'] },
  })
  const window = await loom.launch(loom.workspace)
  await window.send('Save the plan')
  await expect(window.page.getByText('The MCP server "broken" has failed')).toContainText('No token')
  await expect(window.page.locator('.preview-list')).toContainText(
    /Server: notes.*Tool: write.*# Plan.*Ship it/s,
  )
  await window.button('Approve once').click()
  await window.finished()
  expect(loom.read('plan.md')).toBe('# Plan\n\nShip it')

  const picture = await window.unfold('reply (notes)')
  await expect(picture.locator('img')).toHaveJSProperty('naturalWidth', 240)
  const data = await window.unfold('echo (notes)')
  await expect(data.locator('.output')).toContainText('- id: 7 title: The cart is empty')
  await expect(data).toContainText('Undo covers only the workspace')
})
