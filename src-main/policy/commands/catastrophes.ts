import { homedir } from 'node:os'
import { parse } from 'node:path'
import { isInside, slashed } from '../../workspace/paths'
import { isComputed, UNSET } from './computed'
import { DISK, touchesOf } from './files'
import type { Concern } from './part'
import { type Call, locate, type Survey } from './survey'
import type { Writing } from './writers'

const SYSTEM_FOLDER =
  /^(\/private)?\/(s?bin|boot|dev|etc|home|lib(32|64|x32)?|media|mnt|nix|opt|private|proc|root|run|snap|srv|sys|usr(\/local)?(\/(s?bin|lib(64)?|include|share))?|var(\/(lib|log))?|Applications|Library|System(\/Library)?|Users|Volumes)$|^(\/home|\/Users)\/[^/]+$|^[a-z]:\/(Windows(\/System32)?|Users|Program Files( \(x86\))?|ProgramData)$/i

/** The end of a pattern that takes all of a folder, or all that is hidden in it. */
const EVERYTHING = /(^|\/)(\.?\??\*+(\.\*)?|\.\[[!^]\.\]\*|\.\?\?\*)\/?$/

const FORMATTERS =
  /^(mkfs(\..+)?|mke2fs|mkswap|mkdosfs|mkntfs|newfs(_.+)?|wipefs|blkdiscard|format-volume|clear-disk)$/

export function refused(reason: string): Concern {
  return { level: 'refused', reason }
}

export const RUNS_DOWNLOAD = refused(
  'would run a download that nobody has seen. Save it to a file, read it, and run that.',
)

export const FORK_BOMB = refused('starts copies of itself without end.')

export async function catastropheOf(
  survey: Survey,
  call: Call,
  program: string,
  writing: Writing | undefined,
): Promise<Concern | undefined> {
  const args = call.words.slice(1)
  const erases =
    FORMATTERS.test(program) ||
    (program === 'diskutil' && /^(erase|zero|random|secureErase|partition|reformat)/i.test(args[0] ?? '')) ||
    (/^format(\.com)?$/.test(program) && /^[a-z]:/i.test(args[0] ?? ''))
  if (erases) return refused('would erase a disk.')
  if (!writing) return undefined

  if (/^(dd|cp|tee|shred)$/.test(program)) {
    const targets = await touchesOf(
      survey,
      call.world.cwd,
      [...writing.writes, ...(writing.makes ?? []).slice(0, 1)],
      'writes',
    )
    if (targets.some(({ path, word = '' }) => DISK.test(path) || DISK.test(word)))
      return refused('would overwrite a device.')
  }
  if (!writing.destroys) return undefined
  const sweeps = program === 'rsync' ? [] : call.globs
  const target = await vitalAmong(
    survey,
    call.world.cwd,
    [...(writing.recursive ? writing.writes : []), ...sweeps],
    writing.keepsLinks,
  )
  return target === undefined ? undefined : refused(`would wipe or ruin ${target}.`)
}

/** The root, a system folder, the user's home or a folder above it, where one of these words takes all of it. */
export async function vitalAmong(
  survey: Survey,
  cwd: string,
  words: string[],
  keepsLinks = false,
): Promise<string | undefined> {
  const wholes = words.map((word) => {
    let whole = word.replaceAll(UNSET, '')
    while (EVERYTHING.test(whole)) whole = whole.replace(EVERYTHING, '$1') || '.'
    return whole
  })
  const home = (await locate(survey, cwd, homedir())).path
  const isVital = (path: string): boolean =>
    path === parse(path).root || isInside(path, home) || SYSTEM_FOLDER.test(slashed(path))
  const touches = await touchesOf(
    survey,
    cwd,
    wholes.filter((word) => !isComputed(word)),
    'writes',
    { keepsLinks },
  )
  return touches
    .flatMap(({ path, spelled }) => [path, spelled])
    .find((path) => !isComputed(path) && isVital(path))
}

export function isForkBomb(code: string): boolean {
  return /\bfork(\(\))? +while +(fork|1|true)\b|\bwhile *\(?(1|true)\)? *[:{]\s*(os\.)?fork\b|\bloop *\{ *fork\b/i.test(
    code,
  )
}
