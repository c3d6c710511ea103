import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { LoomError, messageOf } from '../../errors'
import { parseJson } from '../../parse-json'
import { unlessCode } from '../../workspace/paths'
import { decodeText } from '../../workspace/text'
import { type Dependency, sourceOf } from './source'

const Ranges = z.record(z.string(), z.string()).nullish()
const Bundled = z.union([z.boolean(), z.array(z.string())]).catch(false)

const Manifest = z.object({
  version: z.string().catch(''),
  dependencies: Ranges,
  optionalDependencies: Ranges,
  peerDependencies: Ranges,
  peerDependenciesMeta: z.record(z.string(), z.object({ optional: z.boolean().optional() })).catch({}),
  bundleDependencies: Bundled,
  bundledDependencies: Bundled,
  scripts: z.record(z.string(), z.unknown()).catch({}),
})
export type Manifest = z.infer<typeof Manifest>

const Lockfile = z.object({
  packages: z.record(
    z.string(),
    z.object({ version: z.string().optional(), integrity: z.string().optional() }),
  ),
})

export interface Need extends Dependency {
  kind: 'required' | 'optional' | 'peer'
}

export interface Pin {
  /** Its folder, as in the lockfile. */
  path: string
  version: string
  integrity?: string
}

/** What a package's package.json asks for. Throws `invalid_input` where it is broken, or names a source that Loom refuses. */
export async function dependenciesOf(folder: string): Promise<Dependency[]> {
  const needs = needsOf(await readManifest(folder))
  for (const need of needs) await sourceOf(need, { root: folder, base: folder })
  return needs.map(({ name, range }) => ({ name, range }))
}

/** `owner` names it in a message. No package.json is the same as an empty one. */
export async function readManifest(folder: string, owner = 'The package'): Promise<Manifest> {
  const text = (await readText(join(folder, 'package.json')))?.trim() || '{}'
  try {
    // Very old packages have an empty list in place of no dependencies.
    return Manifest.parse(JSON.parse(text, (_, value: unknown) => (isEmptyList(value) ? undefined : value)))
  } catch (error) {
    const why = error instanceof z.ZodError ? z.prettifyError(error).replace(/\s+/g, ' ') : messageOf(error)
    throw new LoomError(
      'invalid_input',
      `${owner} has a package.json that cannot be read (${why}). Mend it.`,
      {
        cause: error,
      },
    )
  }
}

export function needsOf(manifest: Manifest): Need[] {
  const { dependencies, optionalDependencies, peerDependencies, peerDependenciesMeta } = manifest
  const of = (kind: Need['kind'], ranges: Manifest['dependencies']): Need[] =>
    Object.entries(ranges ?? {}).map(([name, range]) => ({ name, range: range.trim(), kind }))
  const needs = [
    ...of('peer', peerDependencies).filter(({ name }) => !peerDependenciesMeta[name]?.optional),
    ...of('required', dependencies),
    ...of('optional', optionalDependencies),
  ]
  return [...new Map(needs.map((need) => [need.name, need])).values()]
}

/** Whether a dependency's archive holds this one of its own dependencies. */
export function bundles({ bundleDependencies, bundledDependencies }: Manifest, name: string): boolean {
  const bundled = bundleDependencies || bundledDependencies
  return typeof bundled === 'boolean' ? bundled : bundled.includes(name)
}

/** The versions that package-lock.json names. Undefined where there is one that Loom cannot read. */
export async function readPins(folder: string): Promise<Pin[] | undefined> {
  const text = await readText(join(folder, 'package-lock.json'))
  if (text === undefined) return []
  const packages = Lockfile.safeParse(parseJson(text)).data?.packages
  return (
    packages &&
    Object.entries(packages).flatMap(([path, { version, integrity }]) =>
      version === undefined ? [] : { path, version, integrity },
    )
  )
}

async function readText(path: string): Promise<string | undefined> {
  const bytes = await unlessCode(readFile(path), ['ENOENT'])
  return bytes && ((await decodeText(bytes))?.text ?? bytes.toString())
}

function isEmptyList(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0
}
