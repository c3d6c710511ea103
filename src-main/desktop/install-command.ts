import { execFile } from 'node:child_process'
import { lstat, mkdir, readFile, realpath } from 'node:fs/promises'
import { delimiter, dirname, join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { quote } from '@anthropic-ai/sandbox-runtime/dist/utils/shell-quote.js'
import { LoomError, systemCode } from '../errors'
import { writeAtomic } from '../workspace/atomic-write'
import { unlessCode } from '../workspace/paths'

const HEADER = '#!/bin/sh\n# The loom command, as installed from the menu of the app.\n'
const MAX_SCRIPT_BYTES = 16_384

/** The texts come as arguments, so that no path is read as AppleScript. */
const WRITE_AS_ADMIN = [
  'on run argv',
  'do shell script (item 1 of argv) with prompt "Loom wants to install the loom command." with administrator privileges',
  'end run',
]

export interface CommandPlace {
  file: string
  /** What it runs, before the user's arguments. */
  starts: string[]
}

/** A script and not a link, since an AppImage's launcher exists only while the image runs. */
export async function installCommand({ file, starts }: CommandPlace): Promise<void> {
  if (
    starts.some(
      (path) => path.includes('/AppTranslocation/') || /^\/Volumes\/Loom[^/]*\/Loom\.app\//.test(path),
    )
  ) {
    const message = 'Loom runs from a temporary place. Move it to Applications, open it there and try again.'
    throw new LoomError('invalid_input', message)
  }
  if (await isAnothers(file)) {
    throw new LoomError(
      'invalid_input',
      `${file} is there already, and was left as it is. Remove it and try again.`,
    )
  }
  const script = `${HEADER}exec ${quote(starts)} "$@"\n`
  try {
    await mkdir(dirname(file), { recursive: true })
    await writeAtomic(file, script, { mode: 0o755 })
  } catch (error) {
    if (process.platform !== 'darwin' || systemCode(error) !== 'EACCES') throw error
    const write = `mkdir -p ${quote([dirname(file)])} && printf %s ${quote([script])} > ${quote([file])} && chmod 755 ${quote([file])}`
    await promisify(execFile)('/usr/bin/osascript', [
      ...WRITE_AS_ADMIN.flatMap((line) => ['-e', line]),
      write,
    ])
  }
}

/** Such as the link that npm makes. */
async function isAnothers(file: string): Promise<boolean> {
  const found = await unlessCode(lstat(file), ['ENOENT'])
  if (!found) return false
  return (
    !found.isFile() || found.size > MAX_SCRIPT_BYTES || !(await readFile(file, 'utf8')).startsWith(HEADER)
  )
}

/** What the user has to do before "loom" in a terminal runs this file. */
export async function nextStep(file: string, path = ''): Promise<string> {
  const wanted = await realpath(file)
  for (const folder of path.split(delimiter).filter(Boolean)) {
    const found = await unlessCode(realpath(resolve(folder, 'loom')), ['ENOENT', 'ENOTDIR', 'EACCES'])
    if (found === wanted) return 'Run "loom --help" in a new terminal.'
    if (found) return `${join(folder, 'loom')} comes first on your PATH. Remove it to use this one.`
  }
  return `Add ${dirname(file)} to your PATH, then run "loom --help" in a new terminal.`
}
