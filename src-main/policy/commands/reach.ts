import { basename } from 'node:path'
import { isInside } from '../../workspace/paths'
import { INHERITED, isComputed } from './computed'
import { insideOf, pathsIn, touchesOf } from './files'
import { literalsIn } from './interpreters'
import { Options } from './options'
import type { Part } from './part'
import type { Reading } from './readers'
import { reachedBy } from './searches'
import { type Call, homeOf, isNear, locate, type Survey } from './survey'
import type { Writing } from './writers'

/** What follows these is left out or is prose, and is not opened. */
const NO_PATH = /^(--(exclude|ignore)(-dir|-pattern)?|--(message|title|body|grep|description))$/

const INTERPRETER = /^(\.|source|(ba|z|da)?sh|node|tsx|bun|python[\d.]*|ruby|php)$/
const TEST_RUNNER =
  /^(pytest|vitest|jest|mocha|rspec|mypy|python[\d.]* -m (pytest|unittest|mypy)|(npm|pnpm|yarn|bun|deno|go|cargo|playwright) (run )?test|node --test) /

/** Adds the files that a reader reaches. True where it stays among those that are free to read. */
export async function addReading(
  survey: Survey,
  call: Call,
  part: Part,
  program: string,
  reading: Reading,
): Promise<boolean> {
  const { cwd } = call.world
  const { use, paths, files, scripts, recursive, textOnly, options, readOnly } = reading
  const named = await touchesOf(survey, cwd, paths, use)
  const others = await touchesOf(survey, cwd, files, 'reads')
  const tree = await insideOf(survey, recursive && use !== 'lists' ? named : [])
  const held = await reachedBy(survey, program, options, cwd, paths, tree.touches)
  const isPresent = async ({ spelled, word = '' }: (typeof named)[number]): Promise<boolean> =>
    /^\.env|\//i.test(word) || (await locate(survey, cwd, spelled)).exists
  for (const touch of [...named, ...others])
    if (use === 'lists' || (await isPresent(touch))) part.touches.push(touch)
  part.touches.push(...held)
  if (use === 'lists')
    call.output.names.push(
      ...(textOnly ? options.operands : [...paths, ...(await namesBelow(survey, program, reading, call))]),
    )
  if (!readOnly) {
    const inScripts = /sed|awk/.test(program)
      ? scripts.flatMap((script) => [...literalsIn(script), ...script.split(/\s/).slice(1, 20)])
      : []
    const inFlags = call.words.filter((word) => word.startsWith('-')).flatMap(pathsIn)
    part.touches.push(
      ...(await touchesOf(survey, cwd, [...inScripts, ...inFlags], 'uses', { ifLikely: true })),
    )
  }
  // diff follows the links in a folder.
  const comparesFolders =
    program === 'diff' &&
    (await Promise.all(paths.map((path) => locate(survey, cwd, `${path}/.`)))).some(({ exists }) => exists)
  const isKnown = !call.words.some((word) => (textOnly ? word.includes(INHERITED) : isComputed(word)))
  const listed = await touchesOf(survey, cwd, call.globs, 'lists')
  return (
    readOnly &&
    isKnown &&
    tree.complete &&
    !comparesFolders &&
    [...named, ...others, ...listed].every(({ path }) => isNear(survey.policy, path))
  )
}

/** The hidden names that `ls -a` would pass on. */
async function namesBelow(
  survey: Survey,
  program: string,
  { options, paths }: Reading,
  { world }: Call,
): Promise<string[]> {
  if (program !== 'ls' || !options.has('-a -A') || options.has('-l')) return []
  const { touches } = await insideOf(survey, await touchesOf(survey, world.cwd, paths, 'reads'))
  return touches.map(({ path }) => path).filter((path) => isInside(survey.policy.workspace, path))
}

export async function addWriting(
  survey: Survey,
  call: Call,
  part: Part,
  program: string,
  writing: Writing,
): Promise<void> {
  const { cwd } = call.world
  const { reads, writes, makes = [], recursive, keepsLinks } = writing
  const read = await touchesOf(survey, cwd, reads, 'reads')
  const written = await touchesOf(survey, cwd, writes, 'writes', { keepsLinks })
  const { touches } = await insideOf(survey, recursive ? [...read, ...written] : [])
  const options = new Options(call.words.slice(1), '--exclude --include')
  const held = /tar$|^rsync$/.test(program)
    ? await reachedBy(survey, program, options, cwd, reads, touches)
    : touches
  part.touches.push(...read, ...written, ...(await touchesOf(survey, cwd, makes, 'writes')), ...held)
}

/** For words whose meaning Loom does not know. */
export async function addMentions(
  survey: Survey,
  call: Call,
  part: Part,
  words: string[],
  code = '',
): Promise<void> {
  const opened = words.filter(
    (word, at) => !NO_PATH.test(word.split('=')[0] ?? '') && !NO_PATH.test(words[at - 1] ?? ''),
  )
  const paths = [...opened.flatMap(pathsIn), ...literalsIn(code)].map((path) =>
    path.replace(/^~(?=\/)/, () => homeOf(call.world)),
  )
  const run = filesRun(call.words)
  for (const touch of await touchesOf(survey, call.world.cwd, paths, 'uses', { ifLikely: true }))
    part.touches.push(run.includes(touch.word ?? '') ? { ...touch, use: 'reads' } : touch)
}

/** The words that name what a command runs or tests, and so does not change. */
function filesRun([name = '', ...args]: string[]): string[] {
  const program = basename(name)
  if (TEST_RUNNER.test([program, ...args].join(' ')))
    return [
      name,
      ...args.filter((_, at) => !/^--.*(out|xml|file|dir|report|temp)/i.test(args[at - 1] ?? '')),
    ].flatMap((word) => word.split('::', 1))
  return [name, ...(INTERPRETER.test(program) ? args.slice(0, 1) : [])]
}
