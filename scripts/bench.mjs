import { buildIfStale } from './lib/build.mjs'
import { main } from './lib/report.mjs'
import { setUp } from './lib/setup.mjs'
import { importTypeScript } from './lib/typescript.mjs'

await main(async () => {
  await setUp()
  await buildIfStale()
  const chosen = process.argv.slice(2)
  for (const name of chosen.length > 0 ? chosen : ['snapshots', 'sandbox', 'tasks']) {
    await importTypeScript(`bench/${name}.ts`)
  }
})
