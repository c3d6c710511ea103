import { isAbsolute, posix } from 'node:path'
import type { Trust } from '@shared/permissions'
import { decodeConfig } from '../config/config-file'
import { joinCommand } from '../config/mcp/command-line'
import { type Program, targetOf, textsOf, type WrittenServer } from '../config/mcp/server'
import type { Servers } from '../config/mcp/servers'
import { fillIn, referencesIn } from '../config/mcp/variables'
import { messageOf } from '../errors'
import { scriptsIn } from '../hooks/scripts'

const SCRIPT = /\.([cm]?[jt]s|[jt]sx|py|rb|sh|bash|ps1|php|pl|lua|go|jar|dll|bat|cmd)$/i
const FOLDER_OPTIONS = ['--directory', '--prefix', '--cwd', '-C']

/** No path is longer. */
const MAX_WORD = 4096

export interface OfferedServer extends WrittenServer {
  source: '.loom/config.yaml' | '.mcp.json'
}

/** A file that cannot be read is a warning, so that the folder's other settings can still be trusted. */
export async function serversInFile(path: string, bytes: Buffer): Promise<Servers> {
  const { readJsonServers } = await import('../config/mcp/json')
  try {
    const { text } = await decodeConfig(bytes).catch((error: unknown) => {
      throw new Error(`Cannot read ${path}: ${messageOf(error)}`)
    })
    return readJsonServers(text, path)
  } catch (error) {
    return { servers: [], warnings: [messageOf(error)] }
  }
}

/** The paths, from the workspace, that may be code which the server runs. Its data changes without that being news. */
export function scriptsOfServer({ reach }: WrittenServer): string[] {
  return reach.type === 'stdio' ? scriptsOfProgram(reach) : []
}

/** The words of a command that seem to be code, and that are looked for in the folder where it starts. */
export function relativeScripts(words: string[]): string[] {
  if (words.some((word) => FOLDER_OPTIONS.includes(word))) return []
  const isCode = (word: string, at: number): boolean => (at === 0 ? /[\\/]/ : SCRIPT).test(word)
  return words.filter((word, at) => isCode(word, at) && !isAbsolute(word) && !/^[-@~]|[:=$]/.test(word))
}

function scriptsOfProgram({ words: written, whole, cwd }: Program): string[] {
  const plain = (text: string): string =>
    fillIn(text, ({ kind, fallback }, reference) => (kind === 'workspace' ? '.' : (fallback ?? reference)))
  const words = written.filter(({ length }) => length <= MAX_WORD).map(plain)
  const after = (options: string[]): string[] =>
    words.filter((_, at) => options.includes(words[at - 1] ?? ''))
  const modules = after(['-m']).map((name) => name.replaceAll('.', '/'))
  const lines = [joinCommand(words), ...after(['-c', '-lc', '/c'])]

  const named = [
    ...lines.flatMap(scriptsIn),
    ...words.map((word) => word.replace(/^--?[\w-]+=/, '')).filter((word) => SCRIPT.test(word)),
    ...modules.flatMap((path) => [`${path}.py`, `${path}/__main__.py`]),
    ...(whole ? [plain(whole)] : []),
  ]
  const start = plain(cwd ?? '.')
  const folders = [
    start,
    ...after(FOLDER_OPTIONS)
      .slice(-1)
      .map((folder) => posix.join(start, folder)),
  ]
  return [...named, ...folders.flatMap((folder) => named.map((path) => posix.join(folder, path)))]
}

/** Exactly what would run, or where it would connect, and which of the user's variables it would be given. */
export function serverEffect(server: OfferedServer, replacesUsers: boolean): Trust['effects'][number] {
  const { name, reach } = server
  if (reach.type === 'broken')
    return { text: `Has the MCP server "${name}", which cannot start: ${reach.problem}`, risky: false }
  const listed = (pairs: Record<string, string>, sign: string): string =>
    Object.entries(pairs)
      .map(([key, value]) => `${key}${sign}${joinCommand([value])}`)
      .join(', ')
  const variables = referencesIn(textsOf(reach)).filter(({ kind }) => kind === 'env')
  const names = [...new Set(variables.map((variable) => variable.name))].join(', ')
  const parts =
    reach.type === 'stdio'
      ? [
          `Runs the MCP server "${name}", outside the sandbox: ${targetOf(server)}`,
          reach.cwd && `in the folder ${reach.cwd}`,
          Object.keys(reach.env).length > 0 && `with ${listed(reach.env, '=')}`,
          names && `gives it your ${names}`,
        ]
      : [
          `Connects to the MCP server "${name}" at ${reach.url}`,
          Object.keys(reach.headers).length > 0 && `with the headers ${listed(reach.headers, ': ')}`,
          names && `sends it your ${names}`,
        ]
  const standing = [
    replacesUsers && 'takes the place of your own server of that name',
    !server.enabled && 'is off until you switch it on',
  ]
  return { text: [...parts, ...standing].filter(Boolean).join(' · '), risky: true }
}
