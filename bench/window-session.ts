import { setTimeout as sleep } from 'node:timers/promises'
import type { Locator } from 'playwright/test'
import { storeSession } from '../e2e/support/long-session'
import { expect, test } from '../e2e/support/loom'
import type { LoomWindow } from '../e2e/support/window'
import { median } from './median'
import { amount, type Figure, report } from './report'
import { watchKeys, watchOpening } from './window-probes'
import { fastReply, TOKENS_A_SECOND } from './window-reply'

const [SHORT, LONG] = [100, 10_000]
const STREAM_SECONDS = 30
const OPENINGS = 9
const TYPING_ROUNDS = 3
const TYPED = 'Please also round the total, and add a test for it'

async function leave(window: LoomWindow): Promise<void> {
  await window.button('New session').click()
  await expect(window.conversation).toBeHidden()
}

async function timeOpening(window: LoomWindow, row: Locator, messages: number): Promise<number> {
  await leave(window)
  const opening = await watchOpening(window.page, `Answer ${messages / 4} is`)
  await row.click()
  return opening.evaluate(({ time }) => time)
}

/** The pauses vary, so that keys fall on every part of a frame. */
async function type({ page, composer }: LoomWindow): Promise<void> {
  await composer.focus()
  for (const [n, key] of [...TYPED].entries()) {
    await sleep(60 + ((n * 7) % 34))
    await page.keyboard.press(key)
  }
  await expect(composer).toHaveValue(TYPED)
}

const slowTenth = (times: number[]): number =>
  times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.9)] ?? NaN

test('the window in a long session', async ({ loom }) => {
  const window = await loom.open()
  const short = await storeSession(loom, window, 'Short', SHORT)
  const long = await storeSession(loom, window, 'Long', LONG)
  const times = {
    short: [] as number[],
    long: [] as number[],
    idle: [] as number[],
    streaming: [] as number[],
  }

  for (let round = 0; round < OPENINGS; round++) {
    times.short.push(await timeOpening(window, short, SHORT))
    times.long.push(await timeOpening(window, long, LONG))
  }

  const keys = await watchKeys(window.page)
  async function timeTyping(): Promise<number[]> {
    await keys.evaluate((noted) => noted.splice(0))
    await type(window)
    const noted = await keys.jsonValue()
    await window.composer.clear()
    return noted
  }

  for (let round = 0; round < TYPING_ROUNDS; round++) {
    await leave(window)
    times.idle.push(...(await timeTyping()))
    await long.click()
    await expect(window.conversation).toBeVisible()
    loom.model.script(() => fastReply(STREAM_SECONDS))
    await window.send('Explain the total')
    await expect(window.conversation.locator('[data-row=live] table').first()).toBeAttached()
    times.streaming.push(...(await timeTyping()))
    // There is such a button only if the stream has outlasted the typing.
    await window.button('Stop').click()
    await expect(window.button('Stop')).toBeHidden()
  }

  const idle = 'an idle, empty session'
  const figure = (what: string, loomMs: number, name: string, value: number): Figure => ({
    what,
    unit: 'ms',
    loom: loomMs,
    against: { name, value },
  })
  report(`A session of ${amount(LONG, 'messages')}, with keys during ${TOKENS_A_SECOND} tokens a second`, [
    { ...figure('Opening, median', median(times.long), `one of ${SHORT}`, median(times.short)), atMost: 1.5 },
    {
      ...figure('Key press to paint, median', median(times.streaming), idle, median(times.idle)),
      atMost: 1.5,
    },
    figure('Key press to paint, 90th percentile', slowTenth(times.streaming), idle, slowTenth(times.idle)),
  ])
})
