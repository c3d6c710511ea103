import { inModules } from './lib/paths.mjs'
import { main } from './lib/report.mjs'
import { runOrFail } from './lib/run.mjs'
import { setUp } from './lib/setup.mjs'

await main(async () => {
  await setUp()
  const vitest = [inModules('vitest/vitest.mjs'), 'run', '--config', 'e2e/install/vitest.config.ts']
  await runOrFail('An installed Loom does not work.', [process.execPath, ...vitest, ...process.argv.slice(2)])
})
