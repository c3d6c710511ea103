import { readFileSync, writeFileSync } from 'node:fs'

/** SQLite's page, in bytes. */
export const PAGE = 4096

export function overwrite(file: string, from: number, length: number, filler = 0xff): void {
  writeFileSync(file, readFileSync(file).fill(filler, from, from + length))
}

/** Damages a long text, and nothing else: `piece` must nearly fill a page, which then holds no other row. */
export function overwritePageWith(file: string, piece: string): void {
  const at = readFileSync(file).indexOf(piece) + 100
  overwrite(file, at - (at % PAGE), PAGE)
}
