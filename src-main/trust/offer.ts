import { createHash } from 'node:crypto'
import { readdir, readFile, realpath, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { DEFINITION_FILES, isProcessPath } from '@shared/process-definition'
import { readConfigFile } from '../config/config-file'
import { type ParsedConfig, parseConfig } from '../config/parse-config'
import { messageOf } from '../errors'
import { scriptsOf } from '../hooks/scripts'
import { hashBytes, MB } from '../workspace/file-state'
import { displayPath, isInside, unlessCode } from '../workspace/paths'
import { type OfferedServer, scriptsOfServer, serversInFile } from './servers'

export const WORKSPACE_CONFIG = '.loom/config.yaml'
export const MCP_FILE = '.mcp.json'
/** The later one wins. */
export const PROCESS_FOLDERS = ['loom-processes', '.loom/processes'] as const
const HOOKS = '.loom/hooks'

const MAX_ENTRIES = 2000
const MAX_BYTES = 50 * MB
const NOT_THERE = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG']

export interface OfferedFile {
  path: string
  bytes: Buffer
  hash: string
  /** Part of the offer only because an MCP server runs it. */
  ofServer?: boolean
}

/** What a workspace brings that could run code or widen permissions. */
export interface Offer {
  files: OfferedFile[]
  digest: string
  /** Parsed from the very text that was hashed. */
  own?: ParsedConfig
  /** From those very bytes too. Where both files have a name, the config's server counts. */
  servers: OfferedServer[]
  /** About the servers in .mcp.json. */
  warnings: string[]
  /** Why it cannot be trusted as it is. */
  problem?: string
}

/** Only reads. A fault is the offer's `problem`, since a folder that is not trusted must not stop a turn. */
export async function readOffer(workspace: string, home: string, userModels: string[]): Promise<Offer> {
  const reader = new OfferReader(workspace)
  let own: ParsedConfig | undefined
  let problem: string | undefined
  const servers = new Map<string, OfferedServer>()
  let warnings: string[] = []
  try {
    await reader.add(MCP_FILE)
    const listed = reader.files.get(MCP_FILE)
    if (listed) {
      const read = await serversInFile(MCP_FILE, listed.bytes)
      warnings = read.warnings
      for (const server of read.servers) servers.set(server.name, { ...server, source: MCP_FILE })
    }
    const [inSight, inSettings] = PROCESS_FOLDERS
    await reader.add(inSight, { folders: true })
    // In the user's home folder, .loom is Loom's own.
    const folder = await unlessCode(realpath(join(workspace, '.loom')), NOT_THERE)
    if (folder !== undefined && folder !== home) {
      for (const path of [inSettings, HOOKS]) await reader.add(path, { folders: true })
      const { text } = await readConfigFile(join(workspace, WORKSPACE_CONFIG))
      if (text.trim() !== '') {
        await reader.keep(WORKSPACE_CONFIG, Buffer.from(text))
        own = parseConfig(text, WORKSPACE_CONFIG, userModels)
        for (const path of namedFiles(own)) await reader.add(path)
        for (const server of own.mcp.servers)
          servers.set(server.name, { ...server, source: WORKSPACE_CONFIG })
      }
    }
    const scripts = new Set([...servers.values()].flatMap(scriptsOfServer))
    if (scripts.size > MAX_ENTRIES) throw new Error('Its MCP servers name too many scripts to review.')
    for (const path of scripts) await reader.addForServer(path)
  } catch (error) {
    problem = messageOf(error)
  }
  const files = [...reader.files.values()].sort(byImportance)
  const listing = JSON.stringify([problem, files.map(({ path, hash }) => [path, hash])])
  const digest = createHash('sha256').update(listing).digest('hex')
  return { files, own, servers: [...servers.values()], warnings, problem, digest }
}

export function isInProcessFolder(path: string): boolean {
  return PROCESS_FOLDERS.some((folder) => path.startsWith(`${folder}/`))
}

/** The settings by name, for a sentence: a folder of them counts as one. */
export function namesOf({ files }: Offer): string[] {
  const folders = [...PROCESS_FOLDERS, HOOKS]
  return [
    ...new Set(files.map(({ path }) => folders.find((folder) => path.startsWith(`${folder}/`)) ?? path)),
  ]
}

export function isDependency(path: string): boolean {
  return path.includes('/node_modules/')
}

/** What the config puts to work, wherever in the workspace that is. */
function namedFiles({ config }: ParsedConfig): string[] {
  const ref = config.process.default ?? ''
  const ofProcess = isProcessPath(ref) ? [ref, ...DEFINITION_FILES.map((name) => join(ref, name))] : []
  return [...scriptsOf(config.hooks), ...ofProcess]
}

/** A review has room for only so much text, and dependencies must not crowd out the folder's own code. */
function byImportance(a: OfferedFile, b: OfferedFile): number {
  const rank = ({ path }: OfferedFile): number => (path === WORKSPACE_CONFIG ? 0 : isDependency(path) ? 2 : 1)
  return rank(a) - rank(b) || (a.path < b.path ? -1 : 1)
}

class OfferReader {
  readonly files = new Map<string, OfferedFile>()
  private readonly workspace: string
  private entries = 0
  private size = 0

  constructor(workspace: string) {
    this.workspace = workspace
  }

  async add(name: string, { folders = false } = {}): Promise<void> {
    const path = resolve(this.workspace, name)
    const stats = isInside(this.workspace, path) ? await unlessCode(stat(path), NOT_THERE) : undefined
    if (!stats) return
    this.size += stats.size
    if (++this.entries > MAX_ENTRIES || this.size > MAX_BYTES) {
      const wayOut = [...this.files.keys()].some(isDependency)
        ? ' Remove node_modules from its packages, and install those that need it with "loom install FOLDER".'
        : ''
      throw new Error(
        `Its processes, hooks and servers have over 2,000 files or 50 MB, too much to review.${wayOut}`,
      )
    }
    if (stats.isFile()) await this.keep(displayPath(this.workspace, path), await readFile(path))
    if (!stats.isDirectory() || !folders) return
    for (const child of await readdir(path)) {
      if (!['.DS_Store', '__pycache__', '.git'].includes(child))
        await this.add(join(path, child), { folders })
    }
  }

  async addForServer(name: string): Promise<void> {
    const path = displayPath(this.workspace, resolve(this.workspace, name))
    if (this.files.has(path) || name.includes('\0')) return
    await this.add(name)
    const file = this.files.get(path)
    if (file) file.ofServer = true
  }

  async keep(path: string, bytes: Buffer): Promise<void> {
    this.files.set(path, { path, bytes, hash: await hashBytes(bytes) })
  }
}
