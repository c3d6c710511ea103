import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

export const fileOf = (n: number): string =>
  `src/p${Math.floor(n / 200)}/d${Math.floor(n / 10) % 20}/file-${n}.ts`

/** Ten files a folder, each of 1 to 8 KB and unlike the others. */
export function plant(root: string, size: number): string {
  for (let n = 0; n < size; n++) {
    mkdirSync(dirname(join(root, fileOf(n))), { recursive: true })
    writeFileSync(join(root, fileOf(n)), `export const value${n} = compute(${n})\n`.repeat(30 + (n % 200)))
  }
  return root
}

export async function inTemporaryFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'loom-bench-')))
  try {
    return await work(folder)
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
