import { createReadStream, existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { buffer } from 'node:stream/consumers'
import type { McpImport } from '@shared/mcp-settings'
import { joinCommand } from '../../config/mcp/command-line'
import { pairOf } from '../../config/mcp/fields'
import { readServer } from '../../config/mcp/server'
import { LoomError, messageOf } from '../../errors'
import { pasteable } from '../../pasteable'
import { pointsAtWorkspace } from '../../service/mcp/entries-launch'
import { relativeScripts } from '../../trust/servers'
import { MB } from '../../workspace/file-state'
import { decodeText } from '../../workspace/text'
import type { ListOptions } from '../commands/options'
import { print, printJson, printLines, warn } from '../print'
import { table } from '../terminal-text'
import { NOBODY, withService } from '../with-service'

export interface AddOptions extends ListOptions {
  env?: string[]
  header?: string[]
  transport?: 'stdio' | 'http' | 'sse'
  cwd?: string
  timeout?: number
  replace?: boolean
}

export interface ImportOptions extends ListOptions {
  only?: string[]
  name?: string
  replace?: boolean
  dryRun?: boolean
}

export async function add(name: string, words: string[], options: AddOptions): Promise<number> {
  const { env, header, cwd, timeout, replace, json } = options
  const [first = ''] = words
  const type = options.transport ?? (/^https?:\/\//i.test(first) ? 'http' : 'stdio')
  if (type === 'stdio' ? header : (env ?? cwd ?? words[1]))
    throw new LoomError('invalid_input', 'Give a command with --env and --cwd, or one address with --header.')
  const variables = [...(env ?? []), ...(header ?? [])].map((line) => {
    const [key, value] = pairOf(line)
    if (!key) throw new LoomError('invalid_input', 'Expected --env NAME=value, or --header "Name: value".')
    return { name: key, value }
  })
  // The user means the script that is here, wherever the server starts.
  const here = cwd === undefined ? relativeScripts(words).filter((word) => existsSync(word)) : []
  const command = words.map((word) => (here.includes(word) ? resolve(word) : word))
  const form = {
    ...{ name, type, variables, timeout, replace },
    // One word may be a whole line in quotes.
    target: words.length === 1 && here.length === 0 ? first : joinCommand(command),
    cwd: cwd === undefined || /^[~$]/.test(cwd) ? cwd : resolve(cwd),
  }
  return withService(NOBODY, async (service) => {
    await service.call('mcp_settings.save', form)
    if (json) return printJson({ id: name })
    const { reach } = readServer(name, { command: form.target }, () => '')
    const where = reach.type === 'stdio' && pointsAtWorkspace(reach) ? 'each workspace' : 'your home folder'
    return printLines([
      `Added ${name}. Try it with "loom mcp tools ${pasteable(name, 'NAME')}".`,
      ...(type === 'stdio' && cwd === undefined
        ? [`It starts in ${where}. To choose a folder, give --cwd.`]
        : []),
    ])
  })
}

export async function importFile(file: string | undefined, options: ImportOptions): Promise<number> {
  const { only, name, replace, dryRun: dry_run, json } = options
  const text = await readJson(file === '-' ? undefined : file)
  return withService(NOBODY, async (service) => {
    const { items, warnings } = await service.call('mcp_settings.import', {
      text,
      only,
      name,
      replace,
      dry_run,
    })
    for (const warning of warnings) warn(warning)
    if (json) return printJson(items.map((item) => ({ id: item.name, ...item })))
    return print(
      table(items.map((item) => [item.name, outcomeOf(item, dry_run), item.problem ?? item.target])),
    )
  })
}

export function remove(name: string, { json }: ListOptions): Promise<number> {
  return withService(NOBODY, async (service) => {
    await service.call('mcp_settings.remove', { name })
    return json ? printJson({ id: name }) : printLines([`Removed ${name}.`])
  })
}

function outcomeOf({ exists, problem }: McpImport['items'][number], isDry = false): string {
  if (problem !== undefined) return 'cannot be added'
  if (isDry) return exists ? 'name is taken' : 'new'
  return exists ? 'replaced' : 'added'
}

async function readJson(file: string | undefined): Promise<string> {
  if (file === undefined && process.stdin.isTTY)
    process.stderr.write('Paste the JSON, and end it with Ctrl+D (on Windows, Ctrl+Z and Enter).\n')
  try {
    // More than the engine takes, so that it is the one to refuse a long file.
    const decoded = await decodeText(
      await buffer(file === undefined ? process.stdin : createReadStream(file, { end: MB - 1 })),
    )
    if (!decoded) throw new Error('it is not text.')
    return decoded.text
  } catch (error) {
    throw new LoomError('invalid_input', `Cannot read ${file ?? 'stdin'}: ${messageOf(error)}`, {
      cause: error,
    })
  }
}
