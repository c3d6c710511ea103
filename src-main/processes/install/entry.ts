import { DEFINITION_FILES } from '@shared/process-definition'
import { LoomError } from '../../errors'
import { isSkillFile } from '../../skills/skill'
import { MB } from '../../workspace/file-state'
import { ORIGIN_FILE } from './origin'

/** Of what is installed, without its dependencies. */
export const PACKAGE_LIMITS = { bytes: 50 * MB, files: 5000, depth: 32 }
/** Of the archive or repository that it comes in, which may hold more than the package. */
export const SOURCE_LIMITS = { bytes: 200 * MB, entries: 50_000 }
export const MAX_LINK_BYTES = 4096
const MAX_NAMED = 20

/** One name in a folder, an archive or a commit. Nothing in it is trusted. `path` and `target` have `/`. */
export type Entry = { path: string } & (
  | { kind: 'file'; bytes: number; executable: boolean; read(): Promise<Buffer> }
  | { kind: 'link'; target: string }
  | { kind: 'folder' | 'submodule' | 'special' }
)

/** What a file manager or an interpreter drops into any folder. In small letters. */
export const LITTER = new Set(['.ds_store', 'thumbs.db', 'desktop.ini', 'icon\r', '__macosx', '__pycache__'])

/** Never an author's own work. `dist`, `vendor` and what .gitignore names may be, and so are copied. */
const LEFT_OUT = new Set([
  ...LITTER,
  ...['.git', '.hg', '.svn', '.jj', '.bzr'],
  ...['node_modules', '.pnpm-store', '.venv', '.tox', '.mypy_cache', '.pytest_cache', '.ruff_cache'],
  ...['.cache', '.turbo', '.parcel-cache', '.eslintcache'],
  ORIGIN_FILE,
])

export function isDefinition(name: string): boolean {
  return DEFINITION_FILES.some((each) => each === name)
}

/** The file that makes its folder a process's package, or a skill. */
export function isManifest(name: string): boolean {
  return isDefinition(name) || isSkillFile(name)
}

export function isLeftOut(path: string): boolean {
  return path.split('/').some((name) => LEFT_OUT.has(name.toLowerCase()) || name.startsWith('._'))
}

export function refusal(message: string, cause?: unknown): LoomError {
  return new LoomError('invalid_input', message, { cause })
}

/** A name from a package, with its control characters spelled out. */
export function quoted(name: string): string {
  return JSON.stringify(name.length > 200 ? `${name.slice(0, 200)}…` : name)
}

export function quotedList(names: string[]): string {
  return names.slice(0, MAX_NAMED).map(quoted).join(', ') + (names.length > MAX_NAMED ? ', …' : '')
}

export function sourceTooLarge(): LoomError {
  const { bytes, entries } = SOURCE_LIMITS
  return refusal(
    `The source is too large: Loom reads ${bytes / MB} MB and ${entries.toLocaleString('en')} files at most. Put the package in a folder of its own, and install that.`,
  )
}

export function leadsOutside(path: string, target?: string): LoomError {
  return refusal(
    target === undefined
      ? `The entry ${quoted(path)} leads outside the package, so Loom refuses it. Ask its author for a sound copy.`
      : `The link ${quoted(path)} leads outside the package, to ${quoted(target)}, so Loom refuses it. Put the file itself in its place.`,
  )
}

export function isAbsoluteAnywhere(path: string): boolean {
  return /^([\\/]|[a-z]:)/i.test(path)
}

/** Without `./` and spare slashes. Undefined where it could lead anywhere else than down. */
export function plainPath(path: string): string | undefined {
  if (isAbsoluteAnywhere(path) || path.split(/[\\/]/).includes('..')) return undefined
  return path
    .split('/')
    .filter((name) => name !== '' && name !== '.')
    .join('/')
}
