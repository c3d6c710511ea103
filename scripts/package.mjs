import { resolve } from 'node:path'
import { buildIfStale } from './lib/build.mjs'
import { packageRelease, packageThrowaway } from './lib/package.mjs'
import { root } from './lib/paths.mjs'
import { Failure, main } from './lib/report.mjs'
import { setUp } from './lib/setup.mjs'
import { testElectron } from './lib/test-electron.mjs'

await main(async () => {
  const args = process.argv.slice(2)
  const [option, folder] = args
  const isThrowaway = option === '--throwaway' && args.length === 2
  if (!isThrowaway && !['', '--dir'].includes(args.join(' '))) {
    throw new Failure('Usage: npm run package [-- --dir | -- --throwaway FOLDER]')
  }
  const from = process.env.INIT_CWD ?? process.cwd()
  // electron-builder takes some paths from the working folder.
  process.chdir(root)
  // The window tests have prepared everything, and their other worker is running the build.
  const underTest = process.env.LOOM_TEST_ELECTRON
  if (!underTest) {
    await setUp()
    await buildIfStale()
  }
  if (isThrowaway) await packageThrowaway(resolve(from, String(folder)), underTest || (await testElectron()))
  else await packageRelease({ dir: option === '--dir' })
})
