import { expect, test } from './support/loom'

test('HTML, script links and images in a reply are inert text', async ({ loom }) => {
  const { url } = loom.model
  const reply = [
    `<img src="${url}/a.png" onerror="document.title = 'ran'"><script>document.title = 'ran'</script>`,
    `[script](javascript:document.title='ran') [file](file:///notes.txt) ![chart](${url}/b.png) [docs](${url}/docs)`,
    `<iframe src="${url}/c"></iframe><link rel="stylesheet" href="${url}/d.css"><style>* { background: url(${url}/e) }</style>`,
    `[mixed](JaVaScRiPt&#58;document.title='ran') <javascript:document.title='ran'> [data](data:text/html,hi) [bare](//${new URL(url).host}/f.txt)`,
    `| ![cell][far] |\n| - |\n| <svg onload="document.title = 'ran'"></svg> |\n\n[far]: ${url}/g.png`,
  ]
  loom.model.script({ text: reply.join('\n\n') })
  const window = await loom.open()
  const requested: string[] = []
  window.page.on('request', (request) => requested.push(request.url()))
  const opened = await window.noteOpenedLinks()
  await window.send('<b>Show</b> me')
  await window.finished('[Image: chart')

  await expect(window.conversation).toContainText('<b>Show</b> me')
  await expect(window.conversation).toContainText('<script>')
  await expect(window.conversation.locator('img, script, b, iframe, link, style, [onload]')).toHaveCount(0)
  await expect(window.conversation.getByRole('link')).toHaveText(['docs'])
  await window.conversation.getByText('script', { exact: true }).click()
  await window.conversation.getByRole('link').click()
  await expect.poll(() => opened.jsonValue()).toEqual([`${url}/docs`])
  await expect(window.page).toHaveTitle(/Loom$/)
  expect(requested.filter((address) => !address.startsWith('loom://app/'))).toEqual([])
})

test('the page has no Node, reaches no server and cannot navigate', async ({ loom }) => {
  const { app, page, composer } = await loom.open()
  await expect(composer).toBeVisible()
  expect(
    await page.evaluate(() => ['require', 'process', 'Buffer'].filter((name) => name in window)),
  ).toEqual([])

  const { url } = loom.model
  const fetched = await page.evaluate(
    (url) =>
      fetch(url, { mode: 'no-cors' }).then(
        () => true,
        () => false,
      ),
    url,
  )
  expect(fetched).toBe(false)

  const attempts = await app.evaluateHandle(({ BrowserWindow }) => {
    const prevented: boolean[] = []
    BrowserWindow.getAllWindows()[0]?.webContents.on('will-navigate', (event) =>
      prevented.push(event.defaultPrevented),
    )
    return prevented
  })
  await page.evaluate((url) => location.assign(url), url)
  await expect.poll(() => attempts.jsonValue()).toEqual([true])
  expect(page.url()).toBe('loom://app/')
  expect(loom.consoleErrors.splice(0).join()).toContain('Content Security Policy')
})
