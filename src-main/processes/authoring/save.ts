import { dirname, extname, join, relative } from 'node:path'
import { errorsInWords } from '@shared/processes'
import { plainYaml, readConfigFile } from '../../config/config-file'
import { LoomError } from '../../errors'
import { exists, withPackagesLocked } from '../../locks/package-swap'
import { renamePatiently } from '../../workspace/atomic-write'
import { unlessCode } from '../../workspace/paths'
import { DEFINITION_FILE, listProcesses, userProcesses } from '../catalog'
import { type CatalogEntry, nameOnDisk } from '../entries'
import { originOf } from '../install/origin'
import { checkText } from './check'

export interface Saved {
  name: string
  file: string
  /** The process as it was, where there was one. */
  earlier?: CatalogEntry
}

export async function ownProcess(home: string, name: string): Promise<CatalogEntry | undefined> {
  return (await listProcesses({ home })).find((entry) => entry.name === name && entry.source.kind === 'user')
}

export async function requireFreeName(home: string, name: string): Promise<void> {
  const taken = await ownProcess(home, name)
  if (!taken) return
  throw new LoomError(
    'invalid_input',
    `You have a process "${name}" already, in ${taken.source.file}. Choose another name.`,
  )
}

/** One atomic write does it, also for a new name, since the name is in the text. */
export async function saveProcess(
  home: string,
  given: string,
  replaces?: { name: string; text: string },
): Promise<Saved> {
  const earlier = replaces && (await opened(home, replaces))
  const text = plainYaml(given.replace(/^\ufeff/, ''))
  const { definition, findings } = await checkText(text, earlier?.source.file ?? DEFINITION_FILE, earlier)
  if (!definition) {
    const errors = errorsInWords(findings)
    throw new LoomError('invalid_input', ['It has errors, so it was not saved:', ...errors].join('\n'))
  }
  const { name } = definition
  if (name !== earlier?.name) await requireFreeName(home, name)
  const file = earlier?.source.file ?? (await freeFile(home, name))
  return withPackagesLocked(home, async () => {
    const onDisk = await readConfigFile(file)
    if (onDisk.text !== (earlier?.text ?? '')) throw changedSince(name)
    await onDisk.save(text)
    return {
      name,
      earlier,
      file: earlier && name !== earlier.name ? await refile(earlier, file, name) : file,
    }
  })
}

async function opened(home: string, { name, text }: { name: string; text: string }): Promise<CatalogEntry> {
  const entry = (await listProcesses({ home })).find((each) => each.name === name)
  if (entry?.source.kind === 'built-in' && entry.text === text)
    throw new LoomError('invalid_input', `"${name}" is built in. Save a copy as a new process.`)
  if (entry?.source.kind !== 'user' || entry.text !== plainYaml(text)) throw changedSince(name)
  const origin = await originOf(entry.source)
  if (!origin) return entry
  const message = `"${name}" was installed from ${origin.source}, and an update would undo your changes. Change it there and update it, or save a copy under another name.`
  throw new LoomError('invalid_input', message)
}

function changedSince(name: string): LoomError {
  const message = `"${name}" has been changed or removed since you opened it, so it was not saved. Open it again, or save yours as a new process.`
  return new LoomError('stale_file', message)
}

/** A file of that name may hold a process of another. */
async function freeFile(home: string, name: string): Promise<string> {
  for (let count = 1; ; count++) {
    const file = join(userProcesses(home), `${name}${count > 1 ? `-${count}` : ''}.yaml`)
    if (!(await exists(file))) return file
  }
}

/** What was filed under its name follows it. Where that cannot be, the process works from where it is. */
async function refile({ name, source }: CatalogEntry, file: string, next: string): Promise<string> {
  const from = source.folder ?? file
  const to = join(dirname(from), source.folder === null ? next + extname(file) : next)
  if (nameOnDisk(from) !== name || (await exists(to))) return file
  const moved = renamePatiently(from, to).then(() => join(to, relative(from, file)))
  return (await unlessCode(moved, ['EBUSY', 'EPERM', 'EACCES'])) ?? file
}
