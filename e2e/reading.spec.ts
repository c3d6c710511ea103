import { gate } from './model-server/gate'
import { storeSession } from './support/long-session'
import { expect, test } from './support/loom'
import { copied, inParts, marked, paragraphs, restingTop } from './support/reading'
import { run, write } from './support/sample'

test('a session of 10,000 messages is searched, scrolled, left and typed in', async ({ loom }) => {
  const window = await loom.open()
  const { page, conversation, composer } = window
  const long = await storeSession(loom, window, 'Long', 10_000)
  const find = window.field('Find in the conversation')
  const bar = page.getByRole('search', { name: 'Conversation text' })
  const question = (turn: number) => conversation.getByText(`Question ${turn}:`)
  const finds = async (query: string, count: string, words = query) => {
    await find.fill(query)
    await expect(bar).toHaveText(count)
    await expect.poll(() => marked(window, 'present-match')).toEqual([words])
  }
  await long.click()
  await expect(question(2500)).toBeInViewport()

  await test.step('earlier messages load at the top, and what is being read stays put', async () => {
    for (let pages = 0; pages < 3; pages++) {
      const [text, top] = await conversation.evaluate((element) => {
        element.scrollTop = 0
        const first = element.querySelector('.user-message p') as HTMLElement
        return [first.innerText, Math.round(first.getBoundingClientRect().top)] as const
      })
      await expect(window.field('Your message').first()).not.toHaveText(text)
      expect(await restingTop(conversation.getByText(text))).toBeCloseTo(top, -0.5)
    }
  })

  await test.step('find reaches unloaded pages, folded cards and thinking, and crosses formatting', async () => {
    await composer.focus()
    await page.keyboard.press('ControlOrMeta+F')
    await finds('TOTAL OF CART 3 comes from subtotal,', '1 of 1', 'total of cart 3 comes from subtotal,')
    await finds('Note 1200 costs $5.00 (net)', '1 of 1')
    await finds('Musing 7 is', '1 of 1')
    await find.fill('Question .*')
    await expect(bar).toHaveText('No matches')
    await finds('Question 250', '1 of 2')
    await find.press('Shift+Enter')
    await expect(question(2500)).toBeInViewport()
    await expect(page.locator('[data-announcements]')).toContainText('Match 2 of 2')
    await finds('how is the total', '2,500 of 2,500')
    await find.press('Enter')
    await expect(question(1)).toBeInViewport()
    expect((await marked(window, 'match')).length).toBeGreaterThan(1)
    await finds('Question 2400:', '1 of 1')
    await find.press('Escape')
    await expect(composer).toBeFocused()
    expect(await marked(window, 'match')).toEqual([])
  })

  await test.step('the place outlasts another session and a reload', async () => {
    const top = await restingTop(question(2400))
    await window.button('New session').click()
    await expect(page.getByText('Mention a file or a folder')).toBeVisible()
    await long.click()
    await expect.poll(() => restingTop(question(2400))).toBeCloseTo(top, -0.5)
    await page.reload()
    await expect.poll(() => restingTop(question(2400))).toBeCloseTo(top, -0.5)
  })

  await test.step('a stream and typing touch no stored row, of which few are drawn', async () => {
    const [more, end] = [gate(), gate()]
    loom.model.script(inParts('Fresh words.\n\n', more.held, paragraphs('Fresh', 40), end.held))
    await window.send('Go on')
    await expect(conversation.getByText('Fresh words.')).toBeInViewport()
    await restingTop(conversation.getByText('Fresh words.'))
    const touched = await conversation.evaluateHandle((element) => {
      const records: MutationRecord[] = []
      const edits = new MutationObserver((more) => records.push(...more))
      for (const row of element.querySelectorAll('[data-row]:not([data-row=live])'))
        edits.observe(row, { subtree: true, childList: true, characterData: true })
      return records
    })
    more.open()
    await composer.pressSequentially('Typed meanwhile')
    await expect(conversation.getByText('Fresh 39.')).toBeInViewport()
    await expect(composer).toHaveValue('Typed meanwhile')
    expect(await touched.evaluate(({ length }) => length)).toBe(0)
    expect(await conversation.locator('[data-row]').count()).toBeLessThan(250)

    await page.keyboard.press('ControlOrMeta+F')
    await finds('Fresh 12.', '1 of 1')
    await find.press('Escape')
    await expect(bar).toBeHidden()
    end.open()
    await window.finished('Fresh 39.')
    expect(loom.model.requests.at(-1)?.aborted).toBe(false)
  })
})

test('a stream moves neither the view nor the selection, and its reply is copied and followed up', async ({
  loom,
}) => {
  const gates = Array.from({ length: 6 }, gate)
  const [growing, ...later] = gates.map(({ held }) => held)
  const waves = later.flatMap((held, wave) => [paragraphs(`Wave${wave}`, 30), held])
  const last = 'See **src/cart.js:6**, `no/such.js` &amp; [notes](notes.txt#L2).\n\n```js\nlet a = "<b>"\n```'
  loom.model.script(
    run('node -p "`line\\n`.repeat(40)"'),
    write('made.txt', 'x\n'),
    inParts('Chosen words and', growing ?? '', ' *more* of them.\n\n', ...waves),
    { text: last },
  )
  const window = await loom.open('auto')
  const { page, conversation, composer } = window
  const news = page.locator('[data-announcements]')
  const line = (text: string) => conversation.getByText(text, { exact: true })
  const selection = () => page.evaluate(() => getSelection()?.toString().trim())
  await window.send('Write a lot')
  await expect(news).toContainText('The turn has started.')

  await line('Chosen words and').dblclick({ position: { x: 10, y: 10 } })
  gates[0]?.open()
  await expect(line('Wave0 29.')).toBeAttached()
  expect(await selection()).toBe('Chosen')
  await expect(conversation.getByText('Chosen words')).toBeInViewport()

  const scrolls = [
    () => conversation.hover().then(() => page.mouse.wheel(0, -120)),
    () => conversation.press('ArrowUp'),
    () => conversation.evaluate((element) => element.scrollBy(0, -3)),
  ]
  for (const [wave, scrollUp] of scrolls.entries()) {
    await window.button('Jump to latest').click()
    const read = line(`Wave${wave} 22.`)
    const atEnd = await restingTop(read)
    await scrollUp()
    await expect.poll(() => restingTop(read)).toBeGreaterThan(atEnd)
    const top = await restingTop(read)
    gates[wave + 1]?.open()
    await expect(line(`Wave${wave + 1} 29.`)).toBeAttached()
    expect(await restingTop(read)).toBe(top)
  }

  const read = line('Wave2 22.')
  const top = await restingTop(read)
  const toggleAbove = () => window.card('Ran node').getByRole('button').first().dispatchEvent('click')
  const upheavals = [
    toggleAbove,
    toggleAbove,
    () => window.resize(900, 700),
    () => composer.evaluate((element) => element.setAttribute('style', 'min-height: 160px')),
    async () => gates.forEach(({ open }) => open()),
    () => window.finished('Wave4 29.'),
  ]
  for (const upheaval of upheavals) {
    await upheaval()
    await expect.poll(() => restingTop(read)).toBeCloseTo(top, -0.5)
  }
  expect(await selection()).toBe('Chosen')
  await expect(news).toContainText('The turn has finished.')
  await expect(news).not.toContainText('Wave')
  await expect(window.field('Files of turn 1')).toContainText('made.txt')

  await window.send('Where, in @notes.txt?')
  await window.finished('no/such.js & notes')
  const reply = window.field('Reply').last()
  await expect(reply.getByRole('link')).toHaveText(['src/cart.js:6', 'notes'])
  await expect(window.field('Your message').getByRole('link')).toHaveText('@notes.txt')

  for (const [name, text] of [
    ['Copy the code', 'let a = "<b>"'],
    ['Copy the reply', last],
  ] as const) {
    await reply.getByRole('button', { name }).press('Enter')
    await expect(reply.getByRole('button', { name })).toHaveText('Copied')
    expect(await copied(window)).toBe(text)
  }
  await page.keyboard.press('Alt+ArrowUp')
  await expect(window.field('Your message').last()).toBeFocused()
  await window.button('Copy your message').last().click()
  await expect.poll(() => copied(window)).toBe('Where, in @notes.txt?')
  await page.keyboard.press('ControlOrMeta+Shift+P')
  await window.dialog.getByRole('combobox').fill('Copy the last reply')
  await page.keyboard.press('Enter')
  await expect.poll(() => copied(window)).toBe(last)

  await page.keyboard.press('ControlOrMeta+F')
  await window.field('Find in the conversation').fill('such.js & notes')
  await expect.poll(() => marked(window, 'present-match')).toEqual(['such.js & notes'])
  await reply.getByRole('link').first().click()
  await expect(page.getByRole('region', { name: 'File', exact: true })).toContainText('cart.js')
})
