import { lstat, mkdtemp, rename, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { kindOf, realPathOf, smallText } from './disk'
import type { Git } from './repository'

/** What ordinary git commands write, and common settings that name no program and no path. */
const HARMLESS = new RegExp(
  `^(${[
    'core\\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks)',
    'core\\.(autocrlf|safecrlf|eol|quotepath|whitespace|longpaths|sparsecheckout(cone)?)',
    'remote\\.(.+\\.)?(url|pushurl|fetch|push|pushdefault|mirror|prune|tagopt|promisor|partialclonefilter|gh-resolved)',
    'submodule\\.(.+\\.)?(url|active|branch)',
    'extensions\\.(objectformat|refstorage|partialclone|relativeworktrees)',
    '(commit|tag)\\.gpgsign|init\\.defaultbranch|merge\\.(ff|conflictstyle)|diff\\.(algorithm|renames)',
    'lfs\\.repositoryformatversion|pull\\.(rebase|ff)|gc\\.auto',
    '(user|author|committer|branch|push|fetch|rebase|rerere|status|color|advice|log|index)\\..+',
  ].join('|')})$`,
)

/**
 * Git replaces its config for each `remote add`, so no wall can stand there. This notes the file before a command.
 * The function that it gives takes back each new setting that could make git run a program, and names them.
 * The user may have made one meanwhile, so the file that had them is kept.
 */
export async function watchGitConfig(
  path: string,
  git: Git,
  scratch: string,
): Promise<() => Promise<{ keys: string[]; kept: string } | undefined>> {
  const file = (await realPathOf(path)) ?? path
  const before = (await smallText(file)) ?? ''
  // Git works on a copy, since the command may have left a link to any file.
  const copy = join(scratch, 'git-config')
  const config = (...args: string[]): Promise<string> => git('/', 'config', '--file', copy, ...args)
  const entriesOf = async (text: string): Promise<string[]> => {
    await writeFile(copy, text)
    return (await config('--list', '-z')).split('\0').slice(0, -1)
  }

  async function cleaned(after: string): Promise<{ text: string; keys: string[] }> {
    const [old, now] = [await entriesOf(before), await entriesOf(after)]
    const added = now.filter((entry) => !old.includes(entry)).map(keyOf)
    const keys = [...new Set(added)].filter((key) => !HARMLESS.test(key))
    for (const key of keys) {
      await config('--unset-all', '--', key)
      for (const entry of old.filter((each) => keyOf(each) === key))
        await config('--add', '--', key, entry === key ? 'true' : entry.slice(key.length + 1))
    }
    return { text: (await smallText(copy)) ?? before, keys }
  }

  return async () => {
    if ((await realPathOf(dirname(file))) !== dirname(file) || !(await kindOf(file))) return undefined
    const found = await lstat(file)
    const plain = found.isFile() && found.nlink === 1
    const after = found.isFile() ? await smallText(file) : undefined
    if (plain && after === before) return undefined
    const whole = { text: before, keys: ['all of its changes'] }
    const { text, keys } = after === undefined ? whole : await cleaned(after).catch(() => whole)
    if (plain && keys.length === 0) return undefined
    const folder = await mkdtemp(join(dirname(file), 'set-aside-'))
    const [fresh, kept] = [join(folder, 'fresh'), join(folder, 'config')]
    await writeFile(fresh, text, { flag: 'wx', mode: found.isFile() ? found.mode : 0o644 })
    await rename(file, kept)
    await rename(fresh, file)
    return { keys, kept }
  }
}

function keyOf(entry: string): string {
  return entry.split('\n', 1)[0] ?? ''
}
