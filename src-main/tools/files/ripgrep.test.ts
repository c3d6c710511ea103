import { execFileSync } from 'node:child_process'
import { mkdirSync, renameSync, rmdirSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { tempFolder } from '../../testing/temp'
import { ripgrepSearchTool } from '../ripgrep-search'
import { fileBench } from '../testing/file-bench'
import { runRipgrep } from './ripgrep'

/** A search of an open pipe cannot end by itself, and the pipe breaks once ripgrep is gone. */
async function endlessSearch() {
  const folder = tempFolder()
  execFileSync('mkfifo', [join(folder, 'pipe')])
  const stop = new AbortController()
  const args = ['--sort=path', 'needle', 'pipe']
  const search = runRipgrep({ args, folder, separator: '\n', signal: stop.signal, take: () => false })
  const pipe = await open(join(folder, 'pipe'), 'w')
  onTestFinished(() => pipe.close())
  return { search, pipe, stop }
}

test('Stop ends ripgrep in the middle of a search', async () => {
  const { search, pipe, stop } = await endlessSearch()
  await pipe.write('hay\n')
  stop.abort()
  await expect(search).rejects.toThrow('abort')
  await expect(pipe.write('hay\n')).rejects.toThrow('EPIPE')
})

test('a full page ends ripgrep', async () => {
  const { search, pipe } = await endlessSearch()
  await expect(pipe.writeFile('needle\n'.repeat(1_000_000))).rejects.toThrow('EPIPE')
  expect(await search).toEqual({})
})

test('a search that cannot open every folder gives what it found, and says so', async () => {
  const { ask, at } = fileBench({ a: 'needle\n', 'deep/b': 'needle\n' })
  // Not even root can open a path that is too long. It is built, and taken apart, from the top.
  const inner = 'n'.repeat(250)
  for (let level = 0; level < 20; level++) {
    renameSync(at('deep'), at('held'))
    mkdirSync(at('deep'))
    renameSync(at('held'), at(`deep/${inner}`))
    onTestFinished(() => {
      renameSync(at(`deep/${inner}`), at('held'))
      rmdirSync(at('deep'))
      renameSync(at('held'), at('deep'))
    })
  }
  expect(await ask(ripgrepSearchTool, { pattern: 'needle' })).toBe(
    'a:1:needle\n[Some files could not be searched.]',
  )
})
