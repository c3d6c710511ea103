import { buildIfStale } from './lib/build.mjs'
import { main } from './lib/report.mjs'
import { setUp } from './lib/setup.mjs'
import { importTypeScript } from './lib/typescript.mjs'
import { runWindowTests } from './lib/window-tests.mjs'

await main(async () => {
  await setUp()
  await buildIfStale()
  const chosen = process.argv.slice(2)
  for (const name of chosen.length > 0
    ? chosen
    : ['peers', 'window', 'growth', 'snapshots', 'sandbox', 'tasks']) {
    if (name === 'window') await runWindowTests(['--config', 'bench/window.config.ts'])
    else await importTypeScript(`bench/${name}.ts`)
  }
})
