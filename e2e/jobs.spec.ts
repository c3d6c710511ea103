import { expect, test } from './support/loom'
import { calling, DONE } from './support/sample'

const SERVER = 'touch up; echo listening; until [ -e go ]; do sleep 0.1; done; echo "<b>GET /</b>"; sleep 600'

test('a background command is approved, followed and stopped in the window', async ({ loom }) => {
  loom.model.script(calling('shell_execute', { command: SERVER, background: true }), DONE)
  const window = await loom.open()
  await window.resize(1280, 800)
  const jobs = window.page.getByRole('region', { name: 'Background commands' })
  await window.send('Start the server')
  await window.asked('Keeps running')
  await expect(jobs).toBeHidden()
  await window.dialog.getByRole('button', { name: /^Approve/ }).click()
  await window.finished()

  await expect(jobs.getByRole('status')).toHaveText('Running')
  loom.write('go', '')
  await expect(jobs.locator('pre')).toHaveText('listening\n<b>GET /</b>')
  await window.page.reload()
  await window.button(`Stop ${SERVER}`).click()
  await expect(jobs.getByRole('status')).toHaveText('Stopped')
})
