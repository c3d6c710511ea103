import { basename, relative, resolve } from 'node:path'
import { ripgrepPath } from '../../ripgrep-path'
import type { Options } from './options'
import type { Touch } from './part'
import { nameMatcher } from './patterns'
import { probe } from './probe'
import { spend, type Survey } from './survey'

const RIPGREP_FILTERS =
  /^(-[ugtTd.]|--(hidden|no-hidden|unrestricted|no-ignore.*|ignore-(?!case).*|ignore|no-require-git|i?glob|glob-case-insensitive|type|type-not|type-add|max-depth))$/

/** Starting ripgrep counts as this much text, so that one command starts it 200 times at most. */
const START_COST = 20_000

/** Of the files that a folder holds, those that this search or copy does not leave out. */
export async function reachedBy(
  survey: Survey,
  program: string,
  options: Options,
  cwd: string,
  roots: string[],
  held: Touch[],
): Promise<Touch[]> {
  if (held.length === 0) return held
  if (program === 'rg') return byRipgrep(survey, options, cwd, roots, held)
  const matchers = (flag: string): ((name: string) => boolean)[] =>
    options
      .values(flag)
      .map((value) =>
        nameMatcher(flag === '--include' && value.includes('/') ? '*' : value.replace(/^\.\/|\/$/g, '')),
      )
  const [included, excluded, folders] = [
    matchers('--include'),
    matchers('--exclude'),
    matchers('--exclude-dir'),
  ]
  const isGrep = program.endsWith('grep')
  return held.filter(({ path }) => {
    const name = basename(path)
    const above =
      roots.length === 1
        ? relative(resolve(cwd, roots[0] ?? ''), path)
            .split(/[\\/]/)
            .slice(0, -1)
        : []
    if (included.some((matches) => matches(name))) return true
    // grep takes all other files too, unless --include is the first of the two.
    if (isGrep && options.flags.find((flag) => /^--(in|ex)clude$/.test(flag.name))?.name === '--include')
      return false
    return (
      !excluded.some((matches) => matches(name)) &&
      !above.some((folder) => (isGrep ? folders : excluded).some((matches) => matches(folder)))
    )
  })
}

/** Its ignore files, globs and types overrule each other in ways that only ripgrep knows. */
async function byRipgrep(
  survey: Survey,
  options: Options,
  cwd: string,
  roots: string[],
  held: Touch[],
): Promise<Touch[]> {
  if (survey.environment.RIPGREP_CONFIG_PATH) return held
  const filters = options.flags
    .filter(({ name }) => RIPGREP_FILTERS.test(name))
    .map(({ name, value }) => (value === undefined ? name : `${name}=${value}`))
  spend(survey, START_COST)
  const listed = await probe(
    await ripgrepPath(),
    ['--files', '--null', '--no-config', ...filters, '--', ...roots],
    cwd,
    survey.environment,
  )
  if (listed === undefined) return held
  const all = `\0${listed.replaceAll('\\', '/')}`
  return held.filter(({ path }) =>
    [`/${basename(path)}\0`, `/${basename(path)}/`].some((end) => all.includes(end)),
  )
}
