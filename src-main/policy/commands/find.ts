import { basename } from 'node:path'
import { refused, vitalAmong } from './catastrophes'
import { COMPUTED, isComputed, quoted } from './computed'
import { insideOf, touchesOf } from './files'
import type { Part } from './part'
import { nameMatcher } from './patterns'
import { type Call, isNear, type Survey } from './survey'

const RUNS = /^-(exec|ok)(dir)?$/
const WRITES = /^-(fprint0?|fprintf|fls)$/
const HARMFUL = /^-(L|follow|files0-from|delete|f)$/
const NARROWS = /^-(i?name|i?path|i?wholename|i?regex|[acm](time|min)|newer.*|size|empty|user)$/

/** find has a language of its own, and runs other programs on what it finds. */
export async function inspectFind(survey: Survey, call: Call, part: Part): Promise<boolean> {
  const { cwd } = call.world
  const { roots, tests, commands } = parseFind(call.words.slice(1))
  const after = (test: RegExp): string[] => tests.filter((_, at) => test.test(tests[at - 1] ?? ''))
  const deletes = tests.includes('-delete')
  const folders = await touchesOf(survey, cwd, roots, 'lists')

  const isNegated = tests.some((test) => /^(!|-not|-prune|,)$/.test(test))
  const isWide = (value: string): boolean => /^[.*/]+$/.test(value)
  const narrowing = tests.filter(
    (test, at) =>
      NARROWS.test(test) && !/^(!|-not)$/.test(tests[at - 1] ?? '') && !isWide(tests[at + 1] ?? ''),
  )
  const sweeps = narrowing.length > 0 ? [] : roots.map((root) => `${root}/*`)
  const names = tests.filter(
    (_, at) =>
      /^-i?name$/.test(tests[at - 1] ?? '') &&
      !/^(!|-not)$/.test(tests[at - 2] ?? '') &&
      tests[at + 1] !== '-prune',
  )
  const branches =
    tests.filter((test) => test === '-o' || test === '-or').length +
    (isNegated && tests.includes('-prune') ? 0 : 1)
  const matchers =
    names.length >= Math.max(branches, 1) ? names.map((name) => nameMatcher(name.toLowerCase())) : undefined
  const onlyFolders = after(/^-type$/).join() === 'd' && branches === 1 && !isNegated
  const held = (
    await insideOf(
      survey,
      folders.map((folder) => ({ ...folder, use: deletes ? 'writes' : 'reads' })),
    )
  ).touches
  const found = onlyFolders
    ? []
    : held.filter(({ path }) => matchers?.some((matches) => matches(basename(path).toLowerCase())) ?? true)

  part.touches.push(
    ...folders,
    ...(deletes ? found : []),
    ...(await touchesOf(survey, cwd, after(WRITES), 'writes')),
  )
  const vital = deletes ? await vitalAmong(survey, cwd, sweeps) : undefined
  if (vital !== undefined) part.concerns.push(refused(`would wipe ${vital}.`))

  const paths = found.map(({ path }) => path)
  call.output.names.push(...paths)
  call.output.globs.push(...sweeps)
  for (const command of commands) {
    const words = command.map((word) => word.replaceAll('{}', COMPUTED))
    const input = { text: COMPUTED, names: paths, globs: sweeps }
    await survey.runCall({
      ...call,
      words,
      text: quoted(words),
      outer: [...call.outer, call.text],
      input,
      globs: sweeps,
      takesNames: true,
    })
  }
  const movesAway = tests.some((test) => test.endsWith('dir') && RUNS.test(test))
  return (
    !movesAway &&
    !tests.some((test) => HARMFUL.test(test) || WRITES.test(test)) &&
    !call.words.some(isComputed) &&
    folders.every(({ path }) => isNear(survey.policy, path))
  )
}

function parseFind(args: string[]): { roots: string[]; tests: string[]; commands: string[][] } {
  const roots: string[] = []
  const tests: string[] = []
  const commands: string[][] = []
  let command: string[] | undefined
  let atStart = true
  for (const arg of args) {
    if (command) {
      if (arg === ';' || (arg === '+' && command.at(-1) === '{}')) command = undefined
      else command.push(arg)
    } else if (atStart && !/^(-.|[(!]$)/.test(arg)) {
      roots.push(arg)
    } else {
      atStart &&= roots.length === 0 && /^-([HLPEXdsx]+|O\d|D|f|-)$/.test(arg)
      tests.push(arg)
      if (RUNS.test(arg) && !NARROWS.test(tests.at(-2) ?? '')) commands.push((command = []))
    }
  }
  // `-printf -exec` would hide the words after it.
  const hidden = commands.flat().filter((word) => WRITES.test(word) || word === '-delete')
  return { roots: roots.length > 0 ? roots : ['.'], tests: [...tests, ...hidden], commands }
}
