import { join, resolve } from 'node:path'
import { isProcessPath } from '@shared/process-definition'
import { readConfigFile } from './config-file'
import type { Servers } from './mcp/servers'
import { parseConfig } from './parse-config'
import type { Config } from './schema'

export type { Config }

export interface LoadedConfig {
  path: string
  config: Config
  /** Each names its file, line and key. */
  warnings: string[]
  mcp: Servers
}

/** Each turn reads the file, and a task has many turns. Parsing it is the dear part. */
let latest: { text: string; loaded: LoadedConfig } | undefined

export function configPath(home: string): string {
  return join(home, 'config.yaml')
}

/** A missing or empty file is the default config. A broken one throws `bad_config`. */
export async function loadConfig(home: string): Promise<LoadedConfig> {
  const path = configPath(home)
  const { text } = await readConfigFile(path)
  if (latest?.text !== text || latest.loaded.path !== path) {
    const { config, warnings, mcp } = parseConfig(text, path)
    const ref = config.process.default
    // Started at the workspace, the path would let any folder choose the process without being trusted.
    if (ref !== undefined && isProcessPath(ref) && !/^~[\\/]/.test(ref))
      config.process.default = resolve(home, ref)
    latest = { text, loaded: { path, config, warnings, mcp } }
  }
  return latest.loaded
}
