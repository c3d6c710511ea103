import fc from 'fast-check'
import { expect, onTestFailed, test } from 'vitest'
import { IS_LONG, seeded } from '../../src-main/testing/seeded'
import { FORMATS } from '../model-server'
import { expectNoDamage, expectRecovery, type Way } from './kills/aftermath'
import { command, commandStart, hangingProfile, hookAndServer } from './kills/commands'
import { installation, stalledFetch } from './kills/installs'
import { migration, newHome, OLDER_FORMATS } from './kills/migrations'
import { closingTurn, recoveryFrom, secondLook, takingBack } from './kills/recovery'
import { compactionInTurn, compactionOnRequest, stream, writes } from './kills/turns'
import { reversal } from './kills/undo'

/** The kills go round the phases, and each phase round its ways, so a short run has the first of each. */
const PHASES: Record<string, Record<string, Way>> = {
  commands: {
    'a hook and an MCP server': hookAndServer,
    'a background job': command('off', 'background'),
    'a sandboxed command': command('required', 'foreground'),
    'a command': command('off', 'foreground'),
    'a sandboxed background job': command('required', 'background'),
    'the start of a command': commandStart('off'),
    'the start of a sandbox': commandStart('required'),
    'a profile that hangs': hangingProfile,
  },
  installs: {
    'an upgrade from a folder': installation('folder', true),
    'a stalled fetch': stalledFetch,
    'a repository': installation('repository', false),
    'a folder': installation('folder', false),
    'an upgrade from a repository': installation('repository', true),
  },
  migrations: {
    ...Object.fromEntries(
      OLDER_FORMATS.flatMap((format, index) => [
        [`format ${format}`, migration(format)],
        ...(index % 2 === 0 ? [[`a new home (${index / 2 + 1})`, newHome]] : []),
      ]),
    ),
  },
  writes: { 'file tools': writes },
  streams: { 'a reply': stream },
  compaction: { 'within a turn': compactionInTurn, 'on request': compactionOnRequest },
  undo: { 'an undo': reversal('undo'), 'a redo': reversal('redo') },
  recovery: {
    'from an undo': recoveryFrom(reversal('undo'), takingBack),
    'from a command': recoveryFrom(command('off', 'foreground'), secondLook),
    'from a write': recoveryFrom(writes, takingBack),
    'from a redo': recoveryFrom(reversal('redo'), takingBack),
    'from a stream': recoveryFrom(stream, closingTurn),
  },
}

const options = seeded(9, 200)
const fraction = fc.noBias(fc.nat(9999)).map((number) => number / 10_000)
const draws = fc.record({
  via: fc.noBias(fc.constantFrom('cli' as const, 'serve' as const)),
  format: fc.noBias(fc.constantFrom(...FORMATS)),
  event: fraction,
  delay: fraction,
  isHurried: fc.noBias(fc.boolean()),
})

const phases = Object.entries(PHASES)
const tally = new Map(phases.map(([phase]) => [phase, { kills: 0, inside: 0 }]))

for (const [index, draw] of fc.sample(draws, options).entries()) {
  const [phase, ways] = phases[index % phases.length]!
  const [name, way] = Object.entries(ways)[Math.floor(index / phases.length) % Object.keys(ways).length]!

  test(`kill ${index + 1} in ${phase}, ${name} (${draw.via}, ${draw.format}): nothing is lost`, async () => {
    const again = `LOOM_TEST_SEED=${options.seed} LOOM_TEST_RUNS=${index + 1} npm run test:faults -- kills.test -t "kill ${index + 1} in"`
    onTestFailed(() => console.error(`${JSON.stringify(draw)}\nTo run it again: ${again}`))
    const aftermath = await way(draw)
    const counts = tally.get(phase)!
    counts.kills += Number(aftermath.victim.wasKilled)
    counts.inside += Number(aftermath.isInside)
    await expectNoDamage(aftermath)
    await expectRecovery(aftermath)
  })
}

// Where a single kill lands is up to the machine, so only many of them can be held to this.
if (IS_LONG) {
  test('most kills land inside their phase', () => {
    console.table(Object.fromEntries(tally))
    for (const [phase, { kills, inside }] of tally) expect(inside, phase).toBeGreaterThan(kills / 2)
  })
}
