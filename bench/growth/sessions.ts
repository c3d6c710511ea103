import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { outDir } from '../../scripts/lib/paths.mjs'
import { median } from '../median'
import { amount, printTable } from '../report'
import { type Cost, demandIn, environmentFor, Loom, type Place } from './loom'
import { startModel } from './model'
import { RARE_PHRASE, RARE_WORD, seedSessions } from './seed'
import { type Costs, medianCost, printGrowth } from './table'
import { Words } from './words'

const USUAL_SESSIONS = 100
const ROUNDS = 5
const NOTHING = '"items":[]'

const SEARCHES: [what: string, text: string, wanted: string][] = [
  ['a common word', 'error', 'snippet'],
  ['one letter', 'e', 'snippet'],
  ['a rare word', RARE_WORD, RARE_WORD],
  ['a prefix', RARE_WORD.slice(0, 4), RARE_WORD.slice(4)],
  ['a common and a rare word', `return ${RARE_WORD}`, RARE_WORD],
  ['a rare phrase of common words', `"${RARE_PHRASE}"`, 'snippet'],
  ['no hit', 'zyzzyva', NOTHING],
  ['no hit, made of common syllables', 'tareoninteral', NOTHING],
]
const COMMANDS = [['sessions'], ['sessions', '--search', RARE_WORD], ['sessions', '--search', 'error']]

async function overHttp(place: Place): Promise<Costs> {
  const costs: Costs = new Map()
  const loom = await Loom.serve(place, await startModel())
  const getting = (route: string, wanted: string): Promise<Cost> =>
    medianCost(ROUNDS, () => loom.costOf(async () => demandIn(await loom.request(route), wanted)))
  costs.set('List, the first 100', await getting('/sessions', 'title'))
  for (const [what, text, wanted] of SEARCHES)
    costs.set(`Search: ${what}`, await getting(`/search?text=${encodeURIComponent(text)}`, wanted))
  const starting = await medianCost(ROUNDS, async () => {
    const id = await loom.newSession()
    const cost = await loom.costOf(() => loom.beginTurn(id))
    await loom.endTurn(id)
    return cost
  })
  await loom.close()
  return costs.set('Start of a turn', starting)
}

function inTerminal(home: string): number[] {
  return COMMANDS.map((args) => {
    const times = Array.from({ length: 3 }, () => {
      const before = performance.now()
      const options = { env: environmentFor(home), maxBuffer: 2 ** 28 }
      execFileSync(process.execPath, [join(outDir, 'main/cli.js'), ...args], options)
      return performance.now() - before
    })
    return median(times)
  })
}

export async function measureSessions(folder: string): Promise<void> {
  const place = { home: join(folder, 'home'), workspace: join(folder, 'workspace') }
  const words = new Words()
  const times = [inTerminal(place.home)]
  seedSessions(place, words, 0, USUAL_SESSIONS)
  const usual = await overHttp(place)
  times.push(inTerminal(place.home))
  seedSessions(place, words, USUAL_SESSIONS, 10 * USUAL_SESSIONS)
  printGrowth('100 → 1,000 sessions of 48 messages, in `loom serve`', usual, await overHttp(place))
  times.push(inTerminal(place.home))

  const rows = COMMANDS.map((args, at) => [
    `\`loom ${args.join(' ')}\``,
    ...times.map((each) => amount(each[at] ?? NaN, 'ms')),
  ])
  printTable(
    'The whole command, which prints all that it finds',
    ['Command', 'No sessions', '100', '1,000'],
    rows,
  )
}
