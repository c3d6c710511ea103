import { buildIfStale } from './lib/build.mjs'
import { ensureDebianPackages } from './lib/debian.mjs'
import { inModules } from './lib/paths.mjs'
import { main } from './lib/report.mjs'
import { runOrFail } from './lib/run.mjs'
import { setUp } from './lib/setup.mjs'
import { runWindowTests } from './lib/window-tests.mjs'

await main(async () => {
  await setUp()
  await buildIfStale()
  await ensureDebianPackages(['bubblewrap', 'socat', 'procps', 'curl'])
  await runOrFail('The unit tests failed.', [process.execPath, inModules('vitest/vitest.mjs'), 'run'])
  await runWindowTests([])
})
