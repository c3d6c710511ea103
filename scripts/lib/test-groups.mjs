import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** Stand-ins, variables, and keys, which a process hides from the moment that it learns them. */
const LASTING =
  /\bvi\.(mock|doMock|spyOn|stub\w+|useFakeTimers)\b|rememberKey|HIDDEN_KEY|key hidden|api_?key|^(before|after)(Each|All)\(/im
const IMPORT = /from '(\.[^']+)'/g

/**
 * Whether a test, or a helper that it imports, changes or relies on the state of its whole process.
 * @param {string} file
 * @param {Set<string>} [seen]
 * @returns {boolean}
 */
export function needsOwnProcess(file, seen = new Set()) {
  if (seen.has(file) || !existsSync(file)) return false
  seen.add(file)
  const text = readFileSync(file, 'utf8')
  const helpers = [...text.matchAll(IMPORT)]
    .map(([, path]) => join(dirname(file), `${path}.ts`))
    .filter((path) => /[\\/]testing[\\/]/.test(path))
  return LASTING.test(text) || helpers.some((helper) => needsOwnProcess(helper, seen))
}

/**
 * @param {string} checkout
 * @returns {{ alone: string[], together: string[] }} Paths from the checkout.
 */
export function testGroups(checkout) {
  const folders = [...readdirSync(checkout).filter((name) => name.startsWith('src-')), 'e2e', 'scripts']
  const files = folders.flatMap((folder) =>
    readdirSync(join(checkout, folder), { recursive: true, encoding: 'utf8' })
      .filter((path) => /\.test\.tsx?$/.test(path))
      .map((path) => `${folder}/${path.replaceAll('\\', '/')}`)
      .sort(),
  )
  // The renderer's stores are module state.
  const alone = files.filter(
    (path) => path.startsWith('src-renderer/') || needsOwnProcess(join(checkout, path)),
  )
  return { alone, together: files.filter((path) => !alone.includes(path)) }
}
