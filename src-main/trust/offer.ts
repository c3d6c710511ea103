import { createHash } from 'node:crypto'
import { readdir, readFile, realpath, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { readConfigFile } from '../config/config-file'
import { type ParsedConfig, parseConfig } from '../config/parse-config'
import { messageOf } from '../errors'
import { scriptsOf } from '../hooks/scripts'
import { hashBytes, MB } from '../workspace/file-state'
import { displayPath, isInside, unlessCode } from '../workspace/paths'

export const WORKSPACE_CONFIG = '.loom/config.yaml'
export const MCP_FILE = '.mcp.json'
export const PROCESSES = '.loom/processes'
const HOOKS = '.loom/hooks'

const MAX_ENTRIES = 2000
const MAX_BYTES = 50 * MB
const NOT_THERE = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG']

export interface OfferedFile {
  path: string
  bytes: Buffer
  hash: string
}

/** What a workspace brings that could run code or widen permissions. */
export interface Offer {
  files: OfferedFile[]
  digest: string
  /** Parsed from the very text that was hashed. */
  own?: ParsedConfig
  /** Why it cannot be trusted as it is. */
  problem?: string
}

/** Only reads. A fault is the offer's `problem`, since a folder that is not trusted must not stop a turn. */
export async function readOffer(workspace: string, home: string, userModels: string[]): Promise<Offer> {
  const reader = new OfferReader(workspace)
  let own: ParsedConfig | undefined
  let problem: string | undefined
  try {
    await reader.add(MCP_FILE)
    // In the user's home folder, .loom is Loom's own.
    const folder = await unlessCode(realpath(join(workspace, '.loom')), NOT_THERE)
    if (folder !== undefined && folder !== home) {
      for (const path of [PROCESSES, HOOKS]) await reader.add(path, { folders: true })
      const { text } = await readConfigFile(join(workspace, WORKSPACE_CONFIG))
      if (text.trim() !== '') {
        await reader.keep(WORKSPACE_CONFIG, Buffer.from(text))
        own = parseConfig(text, WORKSPACE_CONFIG, userModels)
        for (const script of scriptsOf(own.config.hooks)) await reader.add(script)
      }
    }
  } catch (error) {
    problem = messageOf(error)
  }
  const files = [...reader.files.values()].sort(byImportance)
  const listing = JSON.stringify([problem, files.map(({ path, hash }) => [path, hash])])
  return { files, own, problem, digest: createHash('sha256').update(listing).digest('hex') }
}

function byImportance(a: OfferedFile, b: OfferedFile): number {
  return (
    Number(b.path === WORKSPACE_CONFIG) - Number(a.path === WORKSPACE_CONFIG) || (a.path < b.path ? -1 : 1)
  )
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
      throw new Error('Its processes and hooks have over 2,000 files or 50 MB, too much to review.')
    }
    if (stats.isFile()) await this.keep(displayPath(this.workspace, path), await readFile(path))
    if (!stats.isDirectory() || !folders) return
    for (const child of await readdir(path)) {
      if (!['.DS_Store', '__pycache__', '.git'].includes(child))
        await this.add(join(path, child), { folders })
    }
  }

  async keep(path: string, bytes: Buffer): Promise<void> {
    this.files.set(path, { path, bytes, hash: await hashBytes(bytes) })
  }
}
