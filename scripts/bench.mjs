import { join } from 'node:path'
import { buildIfStale } from './lib/build.mjs'
import { root } from './lib/paths.mjs'
import { main } from './lib/report.mjs'
import { setUp } from './lib/setup.mjs'

await main(async () => {
  await setUp()
  await buildIfStale()
  const { runnerImport } = await import('vite')
  await runnerImport(join(root, 'bench/snapshots.ts'), {
    resolve: { alias: { '@shared': join(root, 'src-shared') } },
  })
})
