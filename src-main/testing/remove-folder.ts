import { rm } from 'node:fs/promises'

/** A write may still be under way. Unlike `rmSync`, this lists the folder anew for each retry. */
export function removeFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 5 })
}
