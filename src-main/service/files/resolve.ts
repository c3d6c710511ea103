import { isAbsolute, posix, relative } from 'node:path'
import { LoomError, systemCode } from '../../errors'
import { Pacer } from '../../workspace/pacer'
import { isInside, slashed } from '../../workspace/paths'
import type { Listings } from './listings'
import { locate } from './locate'

/** A path means the file at that place, or else the only one whose path ends so. */
export async function resolveFiles(
  listings: Listings,
  workspace: string,
  written: string[],
): Promise<(string | null)[]> {
  const found = await Promise.all(written.map((path) => fileAt(workspace, path)))
  const endings = written.map((path, at) => (found[at] === null ? endingOf(path) : undefined))
  const wanted = new Set(endings.filter((ending) => ending !== undefined))
  if (wanted.size === 0) return found
  const { files } = await listings.of(workspace, { mayBeOld: true })
  const only = await onlyFilesEnding(files, wanted)
  return Promise.all(
    endings.map(async (ending, at) => {
      const path = ending && only.get(ending)
      return path ? fileAt(workspace, path) : (found[at] ?? null)
    }),
  )
}

async function fileAt(workspace: string, written: string): Promise<string | null> {
  for (const spelling of new Set([written, written.replaceAll('\\', '/')])) {
    // Judged by its letters first, since on Windows a mere look at \\host\share contacts that host.
    if (isAbsolute(spelling) && !isInside(workspace, spelling)) continue
    const path = isAbsolute(spelling) ? slashed(relative(workspace, spelling)) : spelling
    const file = await locate(workspace, path).catch(unlessRefused)
    if (file) return file.display
  }
  return null
}

/** What is outside, no file, or out of reach is simply not a link. */
function unlessRefused(error: unknown): undefined {
  if (error instanceof LoomError || systemCode(error)) return undefined
  throw error
}

/** Undefined for a path that says where it starts. */
function endingOf(written: string): string | undefined {
  const path = written.replaceAll('\\', '/')
  return /^(\/|\.\.?\/|~\/|[a-z]:)/i.test(path) ? undefined : path.normalize()
}

/** Null for an ending that several files have. */
async function onlyFilesEnding(files: string[], endings: Set<string>): Promise<Map<string, string | null>> {
  const names = new Set([...endings].map((ending) => posix.basename(ending)))
  const only = new Map<string, string | null>()
  const pacer = new Pacer()
  for (const file of files) {
    if (pacer.due) await pacer.rest()
    if (!names.has(posix.basename(file).normalize())) continue
    const parts = file.normalize().split('/')
    for (const start of parts.keys()) {
      const ending = parts.slice(start).join('/')
      if (endings.has(ending)) only.set(ending, only.has(ending) ? null : file)
    }
  }
  return only
}
