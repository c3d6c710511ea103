import { realpath } from 'node:fs/promises'
import { join } from 'node:path'
import { inParallel } from '../../in-parallel'
import { BoundedCache } from '../../tools/files/bounded-cache'
import type { Tool } from '../../tools/tool'
import { unlessCode } from '../../workspace/paths'
import { bundledTool, type Package } from './bundled-tool'
import { type Definition, defineByRunning, type Fault, faultOf } from './definition'
import { fingerprintOf } from './fingerprint'
import { inspectTools } from './inspect'
import { ToolNames } from './tool-names'

const IMPORT_LIMIT_MS = 10_000
/** A tool that was late may only have met a busy machine. */
const RETRY_LATE_MS = 5 * 60_000

export interface LoadedTools {
  tools: Tool[]
  /** `name` is the tool's where that is known, else the file's without its ending. `reason` is whole sentences. */
  unavailable: { name: string; reason: string }[]
}

type Found = Definition | Fault

const known = new BoundedCache<{ found: Found[]; until: number }>({ weight: 1000, entries: 50 })

/** Asks the tools for their definitions, each in a child process. One that is at fault is listed as unavailable. */
export async function loadTools(
  given: Package,
  signal: AbortSignal,
  limitMs = IMPORT_LIMIT_MS,
): Promise<LoadedTools> {
  const folder = await unlessCode(realpath(given.folder), ['ENOENT'])
  if (folder === undefined) return { tools: [], unavailable: [] }
  const owner = { ...given, folder }
  const keyOf = async (path: string): Promise<string> => `${owner.name} ${await fingerprintOf(path)}`
  const key = await keyOf(folder)
  const original = given.original && (await unlessCode(realpath(given.original), ['ENOENT']))
  let entry = known.get(original ? await keyOf(original) : key)
  if (!entry || entry.until < Date.now()) {
    const found = await defineAll(owner, signal, limitMs)
    const wasLate = found.some((each) => 'reason' in each && each.isLate)
    entry = { found, until: wasLate ? Date.now() + RETRY_LATE_MS : Infinity }
    known.set(key, entry, found.length)
  }
  return {
    tools: entry.found.flatMap((each) => ('reason' in each ? [] : [bundledTool(owner, each)])),
    unavailable: entry.found.flatMap((each) =>
      'reason' in each ? [{ name: each.name, reason: each.reason }] : [],
    ),
  }
}

async function defineAll(owner: Package, signal: AbortSignal, limitMs: number): Promise<Found[]> {
  const { folder, secretVariables = [] } = owner
  const read = await inspectTools(folder, owner.name)
  if (read.some(({ unavailable }) => unavailable === null)) await owner.confirm?.()
  const found: Found[] = []
  await inParallel(read.entries(), async ([index, tool]) => {
    const run = { file: join(folder, tool.file), packageDir: folder, limitMs, secretVariables, signal }
    found[index] =
      tool.unavailable === null ? await defineByRunning(tool, run) : faultOf(tool, tool.unavailable)
  })
  // Some names are known only now.
  const names = new ToolNames(owner.name)
  return found.map((each) => {
    const problem = 'reason' in each ? undefined : names.claim(each.name, each.file)
    return problem === undefined ? each : faultOf({ name: each.name, file: '' }, problem)
  })
}
