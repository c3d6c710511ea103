import { main } from './lib/report.mjs'
import { runUnitTests } from './lib/unit-tests.mjs'
import { runWindowTests } from './lib/window-tests.mjs'

await main(async () => {
  process.env.LOOM_TEST_LONG = '1'
  const chosen = process.argv.slice(2)
  await runUnitTests(chosen.length > 0 ? chosen : ['e2e/faults/', '.fuzz.test.'])
  if (chosen.length === 0) await runWindowTests(['e2e/faults/'])
})
