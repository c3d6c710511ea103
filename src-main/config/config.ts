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

export function configPath(home: string): string {
  return join(home, 'config.yaml')
}

/** A missing or empty file is the default config. A broken one throws `bad_config`. */
export async function loadConfig(home: string): Promise<LoadedConfig> {
  const path = configPath(home)
  const { text } = await readConfigFile(path)
  const { config, warnings } = parseConfig(text, path)
  return { path, config, warnings }
}
