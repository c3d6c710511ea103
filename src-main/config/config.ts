import { join } from 'node:path'
import { readConfigFile } from './config-file'
import { parseConfig } from './parse-config'
import type { Config } from './schema'

export type { Config }

export interface LoadedConfig {
  path: string
  config: Config
  /** Each names its file, line and key. */
  warnings: string[]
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
    const { config, warnings } = parseConfig(text, path)
    latest = { text, loaded: { path, config, warnings } }
  }
  return latest.loaded
}
