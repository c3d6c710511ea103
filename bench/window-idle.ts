import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from '../e2e/support/loom'
import { DONE, FIX_CART, FIXED_CART, read, run } from '../e2e/support/sample'
import { amount, printTable, report } from './report'
import { PlainApp, returningUser } from './window-process'

/** V8 collects its garbage about half a minute after the last work. */
const SETTLE_S = 40
const WATCH_S = 5
const EARLY_S = 10

interface Idle {
  earlyMegabytes: number
  megabytes: number
  /** Of one core. */
  cpuPercent: number
}

async function whenIdle(app: PlainApp): Promise<Idle> {
  await sleep(EARLY_S * 1000)
  const early = await app.usage()
  await sleep((SETTLE_S - EARLY_S) * 1000)
  const before = await app.usage()
  await sleep(WATCH_S * 1000)
  const { megabytes, cpuMs } = await app.usage()
  return { earlyMegabytes: early.megabytes, megabytes, cpuPercent: (cpuMs - before.cpuMs) / (WATCH_S * 10) }
}

// One app at a time, since two would share the pages of Electron's program.
test('idle', async ({ loom }) => {
  await returningUser(loom)
  const emptyApp = new PlainApp(loom, 'empty')
  await emptyApp.launched
  const empty = await whenIdle(emptyApp)
  await emptyApp.quit()

  const app = new PlainApp(loom, 'loom')
  await app.launched
  const fresh = await whenIdle(app)
  loom.model.script(read('src/cart.js'), run('touch made.txt'), FIX_CART, DONE)
  app.send('Fix the discount')
  await expect.poll(() => loom.read('src/cart.js')).toBe(FIXED_CART)
  const used = await whenIdle(app)
  await app.quit()

  const states = [
    ['after the launch', fresh],
    ['after a turn with a command and an edit', used],
  ] as const
  const against = { name: 'an empty window', value: empty.megabytes }
  report(`Memory of all processes, after ${SETTLE_S + WATCH_S} idle seconds`, [
    ...states.map(([when, { megabytes }]) => ({
      what: `Idle ${when}`,
      unit: 'MB',
      loom: megabytes,
      against,
      atMost: 1.5,
    })),
    { what: `Only ${EARLY_S} seconds after that turn`, unit: 'MB', loom: used.earlyMegabytes, against },
  ])
  const share = ({ cpuPercent }: Idle): string => `${cpuPercent.toFixed(2)}%`
  printTable(
    `Share of one core, over the last ${amount(WATCH_S, 'seconds')}`,
    ['What', 'Loom', 'An empty window'],
    states.map(([when, idle]) => [`Idle ${when}`, share(idle), share(empty)]),
  )
})
