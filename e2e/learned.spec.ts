import { expect, test } from './support/loom'
import { DONE } from './support/sample'

test('what was learned is announced, and /learned shows, edits and deletes it', async ({ loom }) => {
  const window = await loom.open()
  const { page, dialog } = window
  await window.send('/learned')
  await expect(dialog).toContainText('Nothing learned yet')
  await window.button('Close').click()
  await expect(window.composer).toHaveValue('')

  loom.model.script(DONE, DONE)
  await window.send('Always use tabs. Stop adding <b>comments</b>.')
  await expect(page.getByText('Learned for later sessions: “Always use tabs.”')).toBeVisible()
  await window.finished()

  await window.send('/learned')
  const lessons = dialog.getByRole('list', { name: 'Lessons' }).getByRole('listitem')
  await expect(lessons).toHaveText([
    /^Stop adding <b>comments<\/b>\.Correction · today/,
    /^Always use tabs\.Preference/,
  ])
  await window.button('Edit Always use tabs.').click()
  await window.field('Lesson').fill('Indent by two spaces.')
  await page.keyboard.press('Enter')
  await expect(lessons.first()).toContainText('Indent by two spaces.Preference')
  await window.button('Delete Stop adding <b>comments</b>.').click()
  await window.button('Delete').click()
  await expect(lessons).toHaveCount(1)
  await window.field('New lesson').fill('Antworte auf Deutsch.')
  await window.button('Add').click()
  await expect(lessons).toHaveCount(2)

  await dialog.getByRole('checkbox').click()
  await expect(lessons.first()).toContainText('Not in use')
  expect(loom.read(loom.configPath)).toMatch(/learning: .?off/)
  await dialog.getByRole('checkbox').click()
  await expect(lessons.first()).not.toContainText('Not in use')
  await window.button('Close').click()

  await page.getByRole('button', { name: /^New session/ }).click()
  await window.send('Hello')
  await expect.poll(() => loom.model.requests.length).toBe(2)
  expect(loom.model.requests[1]?.system).toMatch(
    /first\.\n- Antworte auf Deutsch\.\n- Indent by two spaces\.$/,
  )
})
