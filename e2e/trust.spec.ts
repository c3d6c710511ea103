import { stringify } from 'yaml'
import { APPROVE } from './support/keys'
import { expect, test } from './support/loom'
import { DONE } from './support/sample'

const CONFIG = '.loom/config.yaml'

const hookOf = (command: string) => ({ hooks: { user_message: [{ command }] } })

test('a workspace’s hook does nothing until it is trusted, and a change asks again', async ({ loom }) => {
  const team = { models: { team: loom.model.config('chat') }, permissions: { mode: 'auto-edit' } }
  loom.write(CONFIG, stringify({ ...hookOf('echo first >> hook.log'), ...team }))
  const window = await loom.open()
  const { page, dialog } = window
  const callout = page.getByRole('status').filter({ has: window.button('Review…') })
  let turns = 0
  async function talk() {
    loom.model.script({ text: `Reply ${++turns}.` })
    await window.send('Hello')
    await window.finished(`Reply ${turns}.`)
  }

  await test.step('it is ignored, and takes no key', async () => {
    await expect(callout).toContainText('ignored until you trust them')
    await expect(window.composer).toBeFocused()
    await expect(window.radio('Ask')).toBeChecked()
    await talk()
    await window.button('Review…').click()
    await expect(window.button('Trust')).toBeEnabled()
    for (const key of ['Enter', 'Space', APPROVE]) await page.keyboard.press(key)
    await expect(window.field('Effects').getByText('echo first').locator('..')).toContainText('Risky')
    await expect(window.field(CONFIG)).toContainText('command: echo first >> hook.log')
    await dialog.getByRole('button', { name: 'Not now' }).click()
    await expect(callout).toBeHidden()
    await talk()
    expect(loom.read('hook.log')).toBeNull()
  })

  await test.step('only what was shown is trusted', async () => {
    await page.getByRole('button', { name: 'settings are ignored' }).click()
    await expect(dialog).toContainText('echo first')
    loom.write(CONFIG, `# a\u202eb\n${stringify({ ...hookOf('echo second >> hook.log'), ...team })}`)
    await window.refocus()
    await window.button('Trust').click()
    await expect(dialog).toContainText('nothing was trusted')
    await expect(window.field(CONFIG)).toContainText(/aU\+202Eb.*echo second/s)
    await expect(window.button('Trust')).not.toBeFocused()
    await window.button('Trust').click()
    await expect(dialog).toBeHidden()
    await talk()
    expect(loom.read('hook.log')?.trim()).toBe('second')
  })

  await test.step('its mode and models are offered here, and stay out of the user’s settings', async () => {
    await window.button('New session').click()
    await expect(window.radio('Auto-edit')).toBeChecked()
    await window.button('Model: local').click()
    await page.getByRole('menuitemradio', { name: 'team' }).click()
    await window.button('Settings').click()
    await expect(window.field('Models').getByRole('listitem')).toHaveCount(1)
    await window.button('Close').click()
  })

  await test.step('a change is ignored until it is trusted too', async () => {
    loom.write(CONFIG, stringify(hookOf('echo broken >&2; exit 1')))
    await window.refocus()
    await expect(callout).toContainText('have changed')
    await expect(window.radio('Ask')).toBeChecked()
    await talk()
    await expect(window.conversation).not.toContainText('broken')
    await window.button('Review…').click()
    await expect(window.field(CONFIG)).toContainText('Changed')
    await window.button('Trust').click()
    await expect(dialog).toBeHidden()
    await talk()
    await expect(window.conversation.locator('[data-tone=warn]').last()).toContainText('broken')
  })

  await window.openPermissions()
  await window.button('Withdraw trust').click()
  await expect(window.field('Protection')).toContainText('Workspace not trusted')
})

test('a config that appears during a turn is noticed, and a broken one cannot be trusted', async ({
  loom,
}) => {
  loom.model.script(() => {
    loom.write(CONFIG, 'hooks: [')
    return DONE
  })
  const window = await loom.open()
  await window.openPermissions()
  await expect(window.field('Protection')).toContainText('Nothing to trust')
  await window.button('Close').click()
  await window.send('Hello')
  await window.button('Review…').click()
  await expect(window.dialog.getByRole('alert')).toContainText('config.yaml')
  await expect(window.button('Trust')).toBeDisabled()
})
