import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/loom'

test('the tour reads, edits, deletes and undoes in a copy, and leads to choosing a model', async ({
  loom,
}) => {
  const copy = join(`${loom.home}-tour`, 'Sample picnic')
  const recipe = join(copy, 'drafts/Lemon cake recipe.md')
  const window = await loom.launch()
  const { page } = window
  const label = page.getByText('This tour is a script, not a model.')
  const approve = window.dialog.getByRole('button', { name: /^Approve/ })

  await window.button('Take the tour').click()
  await window.finished('they disagree')
  await expect(window.button('Model: Tour script')).toBeVisible()
  const original = loom.read(recipe)
  expect(original).toContain('# Lemon cake')

  await window.button('Correct the time in the invitation').click()
  await window.asked('Invitation.md')
  await expect(label).toBeInViewport()
  expect(loom.read(join(copy, 'Invitation.md'))).toContain('Saturday at noon')
  await approve.click()
  await window.finished('I changed noon to 3 pm')
  expect(loom.read(join(copy, 'Invitation.md'))).toContain('Saturday at 3 pm')

  await window.button('Clear out the old drafts').click()
  await window.asked('rm -r drafts')
  await approve.click()
  await window.finished('I deleted the drafts')
  expect(existsSync(join(copy, 'drafts'))).toBe(false)

  await page.reload()
  await window.button('Undo the command').click()
  await window.button('Are the drafts back?').click()
  await window.finished('Yes, all 3 drafts are there')
  expect(loom.read(recipe)).toBe(original)
  await expect(label).toBeInViewport()

  await window.button('Choose a model').click()
  await expect(page.getByRole('region', { name: 'Choose a model' })).toBeVisible()
  expect(loom.read(loom.configPath)).toBeNull()

  await window.button('Take the tour').click()
  await window.finished('they disagree')
  expect(loom.read(join(`${copy} 2`, 'Invitation.md'))).toContain('Saturday at noon')
  expect(loom.read(join(copy, 'Invitation.md'))).toContain('Saturday at 3 pm')
})
