import { join } from 'node:path'
import { buildIfStale } from './lib/build.mjs'
import { root } from './lib/paths.mjs'
import { main } from './lib/report.mjs'
import { setUp } from './lib/setup.mjs'

await main(async () => {
  await setUp()
  await buildIfStale()
  const { runnerImport } = await import('vite')
  const chosen = process.argv.slice(2)
  for (const name of chosen.length > 0 ? chosen : ['snapshots', 'sandbox']) {
    await runnerImport(join(root, `bench/${name}.ts`), {
      resolve: { alias: { '@shared': join(root, 'src-shared') } },
    })
  }
})
