import { gate } from './model-server/gate'
import { expect, test } from './support/loom'
import { CART, DONE, FIX_CART, FIXED_CART } from './support/sample'
import { openTunnel } from './tunnel'

test('a browser does the same job through a tunnel, and catches up after a cut or a restart', async ({
  loom,
}) => {
  loom.configure()
  const reply = gate()
  loom.model.script(FIX_CART, DONE, { text: 'Said meanwhile.', hold: reply.held }, { text: 'Back again.' })
  const server = await loom.serve(['--port', '0', '-w', loom.workspace])
  const tunnel = loom.closeLater(await openTunnel(server.url))
  const window = await loom.browse(tunnel.url)
  const editor = gate()
  await window.page.route('**/diff-editor-*.js', (route) => editor.held.then(() => route.continue()))
  await window.send('Fix it')
  await test.step('a diff that has not loaded cannot be approved', async () => {
    await expect(window.dialog).toContainText('Loading the diff')
    await window.page.keyboard.press('ControlOrMeta+Enter')
    await expect(window.button('Approve once')).toBeDisabled()
    editor.open()
  })
  await window.asked('Math.round')
  expect(window.page.url()).not.toContain('token')
  await window.page.reload()
  await window.asked('Math.round')
  await window.button('Approve once').click()
  await window.finished()
  expect(loom.read('src/cart.js')).toBe(FIXED_CART)
  await window.button('Undo src/cart.js').click()
  await expect.poll(() => loom.read('src/cart.js')).toBe(CART)
  await expect(window.button('Redo src/cart.js')).toBeVisible()
  expect(loom.consoleErrors).toEqual([])

  await test.step('what happens while the tunnel is down arrives once it is up', async () => {
    await window.send('Go on')
    await expect.poll(() => loom.heard('user')).toContain('Go on')
    tunnel.setDown(true)
    await expect(window.page.getByText('Connection lost')).toBeVisible()
    reply.open()
    const resumed = window.page.waitForResponse(/\/events\?/)
    tunnel.setDown(false)
    expect((await resumed).request().headers()['last-event-id']).toMatch(/^\d+$/)
    await window.finished('Said meanwhile.')
    await expect(window.conversation.getByText('Said meanwhile.')).toHaveCount(1)
  })

  await server.stop()
  await expect(window.page.getByText('Connection lost')).toBeVisible()
  await window.send('Are you there?')
  await expect(window.page.getByText('Not sent.')).toBeVisible()
  await loom.serve(['--port', new URL(server.url).port])
  await expect(window.page.getByText('Connection lost')).toBeHidden()
  await window.composer.press('Enter')
  await window.finished('Back again.')
  expect(loom.heard('user')).toContain('Are you there?')
  loom.expectsFailedRequests = true
})

test('a wrong token says so, and the right one leads on to picking a folder', async ({ loom }) => {
  loom.write('../blog/post.md', '')
  const { url } = await loom.serve(['--port', '0', '-w', loom.workspace])
  const window = await loom.browse(url.replace(/token=.*/, 'token=wrong'))
  await expect(window.page.getByText('Wrong or missing token')).toBeVisible()
  await window.page.evaluate((address) => location.assign(address), url)

  await window.button('Workspace: shop').click()
  await window.page.getByText('Open a folder…').click()
  await window.field('Folder path').fill(`${loom.userHome}/missing`)
  await window.field('Folder path').press('Enter')
  await expect(window.dialog.getByRole('alert')).toContainText('missing')
  await window.button('blog').click()
  await expect(window.field('Folder path')).toHaveValue(/blog$/)
  await window.button('Open this folder').click()
  await expect(window.button('Workspace: blog')).toBeVisible()
  loom.expectsFailedRequests = true
})

test('unsent text outlasts a new token and a reload', async ({ loom }) => {
  loom.configure()
  loom.model.script(DONE)
  const first = await loom.serve(['--port', '0', '-w', loom.workspace])
  const window = await loom.browse(first.url)
  await window.composer.fill('my long draft')
  await first.stop()
  const { url } = await loom.serve(['--port', new URL(first.url).port], 'another-token-for-these-tests')
  await expect(window.page.getByRole('alert')).toContainText('new token')
  await window.page.evaluate((address) => location.assign(address), url)
  await expect(window.page.getByRole('alert')).toBeHidden()
  await window.composer.press('Enter')
  await window.finished()
  expect(loom.heard('user')).toBe('my long draft')

  await window.composer.fill('and another')
  await window.page.reload()
  await window.finished()
  await expect(window.composer).toHaveValue('and another')
  loom.expectsFailedRequests = true
})

test('formatting that did not load can be loaded again, and a slow list does not take the user away', async ({
  loom,
}) => {
  loom.configure()
  loom.model.script({ text: '```js\nconst a = 1\n```' })
  const window = await loom.browse((await loom.serve(['--port', '0', '-w', loom.workspace])).url)
  await window.page.route('**/highlight-*.js', (route) => route.abort())
  await window.send('Show code')
  await window.finished('const a')
  await expect(window.page.getByText('Code is shown without colours')).toBeVisible()
  await window.page.unrouteAll()
  await window.button('Reload the window').click()
  await expect(window.conversation.locator('.hljs-keyword')).toHaveText('const')
  await expect(window.button('Reload the window')).toBeHidden()

  for (const move of ['New session', 'typing']) {
    await test.step(`the list of sessions arrives after ${move}`, async () => {
      await window.field('Sessions').getByText('Show code').click()
      await window.finished('const a')
      const list = gate()
      await window.page.route('**/sessions?*', (route) => list.held.then(() => route.continue()))
      await window.page.reload()
      if (move === 'typing') await window.composer.fill('Something new')
      else await window.button(move).click()
      list.open()
      await expect(window.field('Sessions')).toContainText('Show code')
      await expect(window.page.getByText('What shall we do in shop?')).toBeVisible()
    })
  }
  loom.expectsFailedRequests = true
})
