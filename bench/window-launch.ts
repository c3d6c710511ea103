import { test } from '../e2e/support/loom'
import { median } from './median'
import { report } from './report'
import { PlainApp, returningUser } from './window-process'

const ROUNDS = 11
/** They fill the caches of the system and of V8, as for anybody who has used Loom before. */
const WARM_UPS = 3

test('launch', async ({ loom }) => {
  await returningUser(loom)
  const rounds: { empty: number; key: number; session: number }[] = []

  async function launch(kind: 'loom' | 'empty'): PlainApp['launched'] {
    const app = new PlainApp(loom, kind)
    const times = await app.launched
    await app.quit()
    return times
  }

  for (let round = -WARM_UPS; round < ROUNDS; round++) {
    const empty = await launch('empty')
    const { keyMs, sessionMs } = await launch('loom')
    if (round >= 0) rounds.push({ empty: empty.keyMs, key: keyMs, session: sessionMs })
  }
  const of = (part: keyof (typeof rounds)[0]): number => median(rounds.map((round) => round[part]))
  const against = { name: "an empty window's first paint", value: of('empty') }
  report(`Launch, the median of ${ROUNDS}`, [
    { what: 'Until the type-ahead box has painted a key', unit: 'ms', loom: of('key'), against, atMost: 1.5 },
    { what: 'Until the composer and the last session are painted', unit: 'ms', loom: of('session'), against },
  ])
})
