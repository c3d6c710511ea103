import { main } from './lib/report.mjs'
import { runUnitTests } from './lib/unit-tests.mjs'
import { runWindowTests } from './lib/window-tests.mjs'

await main(async () => {
  await runUnitTests([])
  await runWindowTests([])
})
