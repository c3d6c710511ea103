import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { parse } from 'yaml'
import { startVendors, type Vendors } from '../../../../e2e/support/vendors'
import { tempFolder } from '../../../testing/temp'
import { openService, type Service } from '../../service'

interface Computer {
  env?: Record<string, string>
  accounts?: Vendors['accounts']
  files?: Record<string, string>
}

interface FirstRun {
  loom: Service
  vendors: Vendors
  read(file: string): string
  config(): unknown
}

export function closedLater<Thing extends { close(): void | Promise<void> }>(thing: Thing): Thing {
  onTestFinished(() => thing.close())
  return thing
}

/** A Loom with no model, started from a terminal. All that it sends to a vendor ends at a stand-in. */
export async function firstRun({ env, accounts = {}, files }: Computer = {}): Promise<FirstRun> {
  const home = tempFolder(files)
  const vendors = closedLater(await startVendors(tempFolder(), accounts))
  for (const [name, value] of Object.entries({
    TERM: 'xterm',
    LOOM_KEY_STORAGE: 'file',
    ...vendors.env,
    ...env,
  }))
    vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
  const read = (file: string): string => readFileSync(join(home, file), 'utf8')
  const loom = closedLater(await openService({ home, interactive: true }))
  return { loom, vendors, read, config: (): unknown => parse(read('config.yaml')) }
}
