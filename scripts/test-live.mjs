import { buildIfStale } from './lib/build.mjs'
import { inModules } from './lib/paths.mjs'
import { main } from './lib/report.mjs'
import { runOrFail } from './lib/run.mjs'
import { setUp } from './lib/setup.mjs'

await main(async () => {
  await setUp()
  await buildIfStale()
  const vitest = [inModules('vitest/vitest.mjs'), 'run', '--config', 'e2e/live/vitest.config.ts']
  await runOrFail('The live tests failed.', [process.execPath, ...vitest, ...process.argv.slice(2)])
})
