import { Failure, say } from './report.mjs'
import { isOnPath, run, runOrFail } from './run.mjs'
import { isRoot } from './system.mjs'

/**
 * Installs the missing packages as root, and names the command for anyone else.
 * Does nothing on a system without apt, where the packages have other names.
 * @param {string[]} names
 * @returns {Promise<void>}
 */
export async function ensureDebianPackages(names) {
  if (process.platform !== 'linux' || !isOnPath('apt-get')) return
  const installed = await installedPackages()
  const missing = names.filter((name) => !installed.has(name) && !installed.has(`${name}t64`))
  if (missing.length === 0) return

  if (!isRoot()) {
    const list = (await currentNames(missing)).join(' ')
    throw new Failure(
      `Some system packages are missing. Install them, then try again:\n  sudo apt-get update && sudo apt-get install ${list}`,
    )
  }
  say(`Installing system packages: ${missing.join(' ')}`)
  const options = { capture: true, env: { DEBIAN_FRONTEND: 'noninteractive' } }
  // One broken source fails the update, though the others may well have the packages.
  const update = await run(['apt-get', 'update'], options)
  if (update.code !== 0) process.stderr.write(update.output)
  await runOrFail(
    'apt-get could not install the packages. Its message is above.',
    ['apt-get', 'install', '--yes', '--no-install-recommends', ...(await currentNames(missing))],
    options,
  )
}

/** @returns {Promise<Set<string>>} */
async function installedPackages() {
  const list = await runOrFail(
    'Could not list the installed system packages.',
    ['dpkg-query', '--show', '--showformat=${db:Status-Status} ${Package}\n'],
    { capture: true },
  )
  return new Set(list.match(/(?<=^installed )\S+/gm))
}

/**
 * Debian 13 and Ubuntu 24.04 added "t64" to the names of some libraries.
 * @param {string[]} names
 * @returns {Promise<string[]>}
 */
async function currentNames(names) {
  const { output } = await run(['apt-cache', 'pkgnames', 'lib'], { capture: true })
  const known = new Set(output.split('\n'))
  return names.map((name) => (known.has(`${name}t64`) ? `${name}t64` : name))
}
