import { readFile } from 'node:fs/promises'
import { counted } from '@shared/words'
import type { TaskHost } from '../host'
import { type Findings, NOTHING } from './conclude'
import { findFile } from './files'

export async function checkSyntax(host: TaskHost, names: string[]): Promise<Findings> {
  const faults: string[] = []
  let parsed = 0
  for (const name of names) {
    const file = await findFile(host.workspace, name)
    const reading =
      file && (await host.offload('syntax', 'parse', file.display, await readFile(file.absolute)))
    if (!reading) continue
    parsed++
    const { format, fault } = reading
    if (fault) faults.push(`${name} is not valid ${format}, at line ${fault.line}, column ${fault.column}.`)
  }
  if (parsed === 0) return NOTHING
  const detail = faults.join('\n') || `Parsed ${counted(parsed, 'file')}.`
  return { checks: [{ kind: 'syntax', passed: faults.length === 0, confidence: 1, detail }], skips: [] }
}
