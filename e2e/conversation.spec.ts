import { once } from 'node:events'
import { readdirSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { FOREVER, gate } from './model-server/gate'
import { expect, test } from './support/loom'
import { calling, DONE, ENDLESS, manyReads } from './support/sample'

function holds(check: () => boolean): boolean {
  try {
    return check()
  } catch {
    return false
  }
}

/** On Linux the sandbox numbers its processes anew, so there they are found by their folder. */
function isAlive(pid: number, folder: string): boolean {
  if (process.platform !== 'linux') return holds(() => process.kill(pid, 0))
  return readdirSync('/proc').some((id) => holds(() => readlinkSync(`/proc/${id}/cwd`) === folder))
}

test('a message typed while it works joins the turn, and the to-dos keep up', async ({ loom }) => {
  const reply = gate()
  loom.model.script(
    calling('task_tracker', { action: 'add', items: [{ text: 'Read' }, { text: 'Fix' }] }),
    {
      text: 'Reading.',
      hold: reply.held,
      ...calling('task_tracker', { action: 'update', items: [{ id: 1, status: 'completed' }] }),
    },
    DONE,
  )
  const window = await loom.open()
  const todos = window.page.getByRole('region', { name: 'To-dos' })
  await window.send('Start')
  await expect(window.conversation).toContainText('Reading.')
  await expect(todos).toContainText('0/2')
  await expect(window.field('Sessions')).toContainText('Working')

  await window.send('Use tabs')
  await expect(window.field('Waiting messages')).toContainText('Use tabs')
  reply.open()
  await window.finished()
  await expect(window.field('Waiting messages')).toBeHidden()
  await expect(todos.getByRole('listitem').filter({ has: window.field('Done') })).toHaveText('Read')
  expect(loom.model.requests).toHaveLength(3)
  expect(loom.model.requests[2]?.messages.at(-1)?.text).toContain('Use tabs')
})

test('Esc ends a stream and a command, and the conversation goes on', async ({ loom }) => {
  loom.model.script({ text: 'Half a rep', hold: FOREVER }, ENDLESS, DONE)
  const window = await loom.open('auto')
  await window.send('Talk')
  await expect(window.conversation).toContainText('Half a rep')
  await window.page.keyboard.press('Escape')
  await window.finished('Stopped before the reply was finished')
  await expect.poll(() => loom.model.requests[0]?.aborted).toBe(true)

  await window.send('Run')
  const output = window.card('Run node').getByText(/^pid \d+/)
  const pid = Number(/\d+/.exec(await output.innerText())?.[0])
  expect(isAlive(pid, loom.workspace)).toBe(true)
  await window.page.keyboard.press('Escape')
  await window.finished('Stopped node')
  await expect.poll(() => isAlive(pid, loom.workspace)).toBe(false)

  await window.send('Go on')
  await window.finished()
  expect(loom.heard()).toMatch(new RegExp(`Half a rep.*pid ${pid}.*Go on`, 's'))
})

test('a long turn lets go of its oldest rows, which come back as the user scrolls up', async ({ loom }) => {
  loom.model.script(manyReads(205), DONE)
  const window = await loom.open()
  await window.send('The very first words')
  await expect(window.conversation).toContainText('All done.', { timeout: 45_000 })
  await expect(window.field('Your message')).toBeHidden()
  await expect(window.conversation.getByText('All done.')).toBeInViewport()

  await window.page.reload()
  await window.button('Show earlier messages').dispatchEvent('click')
  await expect(async () => {
    await window.conversation.evaluate((element) => element.scrollTo(0, 0))
    expect(await window.field('Your message').count()).toBe(1)
  }).toPass({ intervals: [50] })
  await expect(window.conversation).not.toContainText('No result yet')
  await window.conversation.press('End')
  await expect(window.conversation.getByText('All done.')).toBeInViewport()
})

test('the composer breaks lines, waits for an IME, scales images, keeps drafts and completes commands', async ({
  loom,
}) => {
  loom.model.script(DONE)
  const window = await loom.open()
  const { page, composer } = window
  await composer.fill('one')
  await composer.press('Shift+Enter')
  const input = await page.context().newCDPSession(page)
  await input.send('Input.imeSetComposition', { text: 'にほん', selectionStart: 3, selectionEnd: 3 })
  await input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 13 })
  await input.send('Input.insertText', { text: '日本' })
  await expect(composer).toHaveValue('one\n日本')

  loom.write('notes.png', 'No image')
  await page.locator('input[type=file]').setInputFiles(join(loom.workspace, 'notes.png'))
  await expect(page.getByRole('alert')).toContainText('notes.png cannot be read as an image')
  await composer.evaluate(async (element) => {
    const canvas = new OffscreenCanvas(4000, 1000)
    canvas.getContext('2d')?.fillRect(0, 0, 900, 900)
    const clipboardData = new DataTransfer()
    clipboardData.items.add(new File([await canvas.convertToBlob()], 'wide.png', { type: 'image/png' }))
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }))
  })
  await expect(window.button('Remove image 1')).toBeVisible()
  await composer.press('Enter')
  await window.finished()
  const sent = loom.model.requests[0]?.messages.at(-1)
  const png = Buffer.from(sent?.images?.[0] ?? '', 'base64')
  expect([sent?.text, png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(['one\n日本', 2000, 500])

  await composer.fill('not sent yet')
  await window.button('New session').click()
  await expect(composer).toHaveValue('')
  await window.field('Sessions').getByRole('button').first().click()
  await expect(composer).toHaveValue('not sent yet')

  const hint = '---\ndescription: Look for faults\nargument-hint: [file]\n---\n'
  loom.write('.claude/commands/check.md', `${hint}Check $1 closely.`)
  loom.write('.claude/commands/compact.md', 'Shadowed')
  loom.write('books/AGENTS.md', 'Keep the prices.')
  loom.model.script(calling('list_directory', { path: 'books' }), { text: 'Checked.' })
  const hints = page.getByRole('group', { name: 'Suggestions' })
  await composer.fill('/c')
  await expect(hints).toContainText('/check [file] Look for faults')
  await expect(hints).toContainText('/compact is built in')
  await composer.press('ArrowDown')
  await composer.press('Tab')
  await composer.pressSequentially('books')
  await composer.press('Enter')
  await window.finished('Checked.')
  expect(loom.model.requests[1]?.messages.at(-1)?.text).toBe('Check books closely.')
  await expect(window.conversation).toContainText('/check books')
  await expect(await window.unfold('Sent from .claude/commands/check.md')).toContainText(
    'Check books closely.',
  )
  await expect(window.conversation).toContainText('The model was given the instructions for books/')
})

test('each workspace has its own sessions', async ({ loom }) => {
  loom.model.script(DONE)
  loom.write('../blog/post.md', '')
  const window = await loom.open()
  await window.send('About the shop')
  await window.finished()
  await window.button('Workspace: shop').click()
  await window.pickFolder(join(loom.userHome, 'blog'))
  await expect(window.page.getByText('What shall we do in blog?')).toBeVisible()
  await expect(window.field('Sessions').getByRole('button')).toHaveCount(0)
  await window.button('Workspace: blog').click()
  await window.page.getByRole('menuitemradio', { name: 'shop' }).click()
  await expect(window.field('Your message')).toHaveText('About the shop')
})

test('a turn that a terminal runs shows up in the window', async ({ loom }) => {
  const reply = gate()
  loom.model.script({ hold: reply.held, ...DONE })
  const window = await loom.open()
  await expect(window.composer).toBeVisible()
  const exited = once(loom.cli(['cowork', '-w', loom.workspace, '-p', 'From a terminal']), 'exit')
  await expect.poll(() => loom.model.requests.length).toBe(1)
  await window.page.evaluate(() => dispatchEvent(new Event('focus')))
  await window.field('Sessions').getByRole('button', { name: 'Running elsewhere' }).click()
  await expect(window.conversation).toContainText('Another Loom process')
  reply.open()
  await exited
  await window.finished()
})
