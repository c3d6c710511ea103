import { loadavg } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Locator } from 'playwright/test'
import type { Step } from '../e2e/model-server'
import { pieces } from '../e2e/model-server/wire'
import { storeSession } from '../e2e/support/long-session'
import { expect, test } from '../e2e/support/loom'
import { inParts } from '../e2e/support/reading'
import type { LoomWindow } from '../e2e/support/window'
import { median } from './median'
import { watchKeys, watchOpening } from './window-probes'

const [SHORT, LONG] = [100, 10_000]
const TOKENS_A_SECOND = 200
const STREAM_SECONDS = 30
const OPENINGS = 9
const TYPING_ROUNDS = 3
const TYPED = 'Please also round the total, and add a test for it'

const SECTION = `## The total

The **total** comes from \`subtotal\`, less the discount. It is rounded once, at the end, so that no cent is lost on the way, and a cart of many items costs what its lines add up to.

- The price of each item is multiplied by its quantity.
- The discount is a *percentage*, and not a sum.

\`\`\`js
export function total(items, percentOff = 0) {
  const discounted = subtotal(items) * (1 - percentOff / 100)
  return Math.round(discounted * 100) / 100
}
\`\`\`

| Item | Price |
| --- | --: |
| Tea | 19.99 |

`

/** Each token has its own time, so that a late one does not slow the rest. */
function fastReply(): Step {
  const tokens = pieces(SECTION)
  const parts = Array.from({ length: TOKENS_A_SECOND * STREAM_SECONDS }, (_, n) => [
    sleep((n * 1000) / TOKENS_A_SECOND, undefined, { ref: false }),
    tokens[n % tokens.length] ?? '',
  ])
  return inParts(...parts.flat())
}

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

function line(name: string, loaded: number[], light: number[], pick: (times: number[]) => number): string {
  const [a, b] = [pick(loaded), pick(light)]
  return `| ${name} | ${a.toFixed(1)} ms | ${b.toFixed(1)} ms | ${(a / b).toFixed(2)} |`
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
    loom.model.script(fastReply)
    await window.send('Explain the total')
    await expect(window.conversation.locator('[data-row=live] table').first()).toBeAttached()
    times.streaming.push(...(await timeTyping()))
    // There is such a button only if the stream has outlasted the typing.
    await window.button('Stop').click()
    await expect(window.button('Stop')).toBeHidden()
  }

  console.log(
    [
      `\nThe window, at a load of ${loadavg()[0]?.toFixed(1)}. The long session has ${LONG.toLocaleString('en-US')} messages.`,
      `Typing is during ${TOKENS_A_SECOND} tokens a second, against an idle, empty session. Opening is against ${SHORT} messages.\n`,
      '| What | Long session | Against | Ratio |\n| --- | --- | --- | --- |',
      line('Key press to paint, median', times.streaming, times.idle, median),
      line('Key press to paint, 90th percentile', times.streaming, times.idle, slowTenth),
      line('Opening, median', times.long, times.short, median),
    ].join('\n'),
  )
})
