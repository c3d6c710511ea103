import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, inject, test } from 'vitest'
import { cached } from '../../scripts/lib/cache.mjs'
import { tempFolder } from '../../src-main/testing/temp'
import { CONTEXT, expectCacheReused, readAWord, startLoom } from './live-loom'

/** A new home, whose runner is kept between runs. */
async function homeWithRunnerCache(): Promise<string> {
  const kept = await cached('runner', async (scratch) => {
    mkdirSync(join(scratch, 'runner'))
    return join(scratch, 'runner')
  })
  const home = tempFolder()
  symlinkSync(kept, join(home, 'runner'), 'junction')
  return home
}

test('the runner is fetched, and takes a call and its result', async () => {
  const model = inject('gguf')
  const loom = await startLoom(
    { provider: 'builtin', model, context_window: CONTEXT },
    await homeWithRunnerCache(),
  )
  let download = await loom.call('runner.add', { source: model })
  while (download.state === 'running') {
    await sleep(200)
    download = (await loom.call('downloads.list', {})).items[0]!
  }
  expect(download.error?.message).toBeUndefined()
  expect(download).toMatchObject({ state: 'done', model: 'live' })
  expect(await loom.facts()).toMatchObject({ context_window: CONTEXT, tools: false, vision: false })

  expectCacheReused(await readAWord(loom))
})
