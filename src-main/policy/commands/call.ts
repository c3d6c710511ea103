import { resolve } from 'node:path'
import { inspectGit } from '../git/inspect-git'
import { catastropheOf, RUNS_DOWNLOAD } from './catastrophes'
import { COMPUTED, DOWNLOADED, isComputed, isInherited, quoted, shown } from './computed'
import { touchesOf } from './files'
import { inspectFind } from './find'
import { type Code, codeOf, commandsIn } from './interpreters'
import { setOf } from './options'
import type { Part } from './part'
import { addMentions, addReading, addWriting } from './reach'
import { asksVersion, readingOf } from './readers'
import {
  addPart,
  type Call,
  spend,
  step,
  stream,
  type Survey,
  TooComplex,
  unclear,
  type World,
} from './survey'
import { assign, changeOf, HARMLESS_VARIABLE } from './variables'
import { unwrap, type Wrapped } from './wrappers'
import { writingOf } from './writers'

const MAX_WRAPPERS = 24
const SYSTEM_PROGRAM = /^(\/usr(\/local)?\/bin\/|\/bin\/|\/opt\/homebrew\/bin\/)?[^/\\]+$/
const DOWNLOADERS = setOf(
  'curl wget fetch http https xh aria2c nc ncat iwr irm invoke-webrequest invoke-restmethod',
)
/** All their words are known to be paths, or not to be. */
const FULLY_KNOWN = setOf('rm rmdir unlink mv cp touch mkdir tee chmod chown')

/** Inspects one program with its words. Resolves to the states that it may leave the shell in. */
export async function inspectProgram(survey: Survey, call: Call): Promise<World[]> {
  await step(survey)
  if (call.outer.length > MAX_WRAPPERS) throw new TooComplex()
  const {
    words: [name = '', ...args],
    text,
    world,
    input,
    output,
  } = call
  spend(survey, call.words.join(' ').length + input.text.length)
  const file = name.slice(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1)
  const program = file.toLowerCase().replace(/\.exe$/, '')
  const spellings = [call.words, [program, ...args]].map((words) => words.map(shown))
  const plain = call.plain && !call.words.some(isComputed)
  const situated = input.text !== '' || world.cwd !== survey.policy.workspace
  const part = addPart(survey, call, {
    text,
    spellings,
    plain,
    inherits: call.words.some(isInherited),
    situated,
  })
  // Anything may hide behind ./ls, or behind ls with another PATH.
  const isGenuine = SYSTEM_PROGRAM.test(name) && file === program && !call.altered
  const free = (harmless: boolean): void => {
    if (harmless && isGenuine) part.need = 'nothing'
  }

  if (name.includes(DOWNLOADED)) part.concerns.push(RUNS_DOWNLOAD)
  else if (isComputed(file)) part.concerns.push(unclear('has a computed name'))
  if (!SYSTEM_PROGRAM.test(name)) await addMentions(survey, call, part, [name])

  const wrapped = unwrap(program, call)
  if (wrapped) {
    free(wrapped.transparent)
    return inspectWrapped(survey, call, part, program, wrapped)
  }
  const code = asksVersion(program, args) ? undefined : codeOf(program, call)
  if (code) free(code.transparent)
  const after = code && (await inspectCode(survey, call, part, code))
  if (after && code.scripts.length > 0) return after

  const isFetched =
    DOWNLOADERS.has(program) || [input.text, ...args].some((each) => each.includes(DOWNLOADED))
  output.text +=
    (isGenuine ? printedBy(program, args, call) : undefined) ?? (isFetched ? DOWNLOADED : COMPUTED)
  if (program !== 'wc') output.names.push(...input.names)
  output.globs.push(...input.globs, ...(/^(echo|ls|printf)$/.test(program) ? call.globs : []))

  const change = await changeOf(survey, call)
  if (change) part.enters = change.worlds.map(({ cwd }) => cwd).filter((cwd) => cwd !== world.cwd)
  const reading = change ? undefined : readingOf(program, args)
  const writing = writingOf(program, args)
  if (call.takesNames || program === 'read') {
    const use = writing?.destroys || (writing && program === 'sed') ? 'writes' : (reading?.use ?? 'uses')
    part.touches.push(
      ...(await touchesOf(survey, world.cwd, input.names, use, { indirect: true, ifLikely: true })),
    )
  }
  const catastrophe = await catastropheOf(survey, call, program, writing)
  if (catastrophe) part.concerns.push(catastrophe)
  else if (writing) await addWriting(survey, call, part, program, writing)

  if (change) free(change.harmless)
  else if (/^git(-|$)/.test(program)) free(await inspectGit(survey, call, part, program, isGenuine))
  else if (program === 'find') free(await inspectFind(survey, call, part))
  else if (reading) free(await addReading(survey, call, part, program, reading))
  else if (asksVersion(program, args)) free(true)
  else if (!FULLY_KNOWN.has(program)) await addMentions(survey, call, part, args)
  if (change && !/^(cd|pushd)$/.test(program)) await addMentions(survey, call, part, args)
  return change?.worlds ?? [world]
}

async function inspectWrapped(
  survey: Survey,
  call: Call,
  part: Part,
  program: string,
  wrapped: Wrapped,
): Promise<World[]> {
  const { words, scripts, variables, folder, own, covered = call.covered } = wrapped
  await addMentions(survey, call, part, own)
  const moved = folder === undefined ? call.world : { ...call.world, cwd: resolve(call.world.cwd, folder) }
  const world = variables.reduce((next, [name, value]) => assign(next, name, value), moved)
  const alters = variables.some(([name]) => !HARMLESS_VARIABLE.test(name))
  if (alters && !call.covered) part.need = 'run'
  const inner = { ...call, outer: [...call.outer, call.text], covered, world }
  if (part.need !== 'nothing' || words.length === 0) call.output.text += COMPUTED
  for (const script of scripts) {
    if (script.includes(DOWNLOADED)) part.concerns.push(RUNS_DOWNLOAD)
    else await survey.runScript(script, world, inner)
  }
  if (words.length === 0) return [call.world]
  const feeding = program === 'xargs' && { takesNames: true, globs: [...call.globs, ...call.input.globs] }
  const after = await survey.runCall({ ...inner, ...feeding, words, text: quoted(words) })
  return program === 'command' || program === 'builtin' ? after : [call.world]
}

async function inspectCode(survey: Survey, call: Call, part: Part, code: Code): Promise<World[]> {
  const { scripts, args, inPlace, inline = '', concerns } = code
  const { world } = call
  part.concerns.push(...concerns)
  const frame = {
    input: call.input,
    output: call.output,
    outer: [...call.outer, call.text],
    covered: call.covered,
  }
  if (!code.transparent) {
    call.output.text += COMPUTED
    await addMentions(
      survey,
      call,
      part,
      call.words.slice(1).filter((word) => word !== inline && !scripts.includes(word)),
      inline,
    )
  }
  if (call.takesNames)
    part.touches.push(
      ...(await touchesOf(survey, world.cwd, call.input.names, 'uses', { indirect: true, ifLikely: true })),
    )
  for (const command of commandsIn(inline))
    await survey.runScript(command, world, { ...frame, output: stream(), covered: true })
  let after = [world]
  for (const script of scripts) {
    // A child shell sees only exported variables, so what it makes of the others is not known.
    const isUnsure =
      !inPlace &&
      Object.keys(world.variables).some((name) => script.includes(`$${name}`) || script.includes(`{${name}`))
    if (isUnsure && !call.covered) part.need = 'run'
    // Its input was the script itself.
    const input = script === call.input.text ? stream(COMPUTED) : call.input
    const worlds = await survey.runScript(script, inPlace ? world : { ...world, args }, {
      ...frame,
      input: script === '' ? call.input : input,
    })
    if (inPlace) after = worlds
  }
  return after
}

/** The output of the few commands that are mostly used to pass text along. */
function printedBy(program: string, args: string[], { input, world }: Call): string | undefined {
  if (program === 'pwd' && args.length === 0) return `${world.cwd}\n`
  if (program === 'cat' && args.length === 0) return input.text
  if (program === 'echo' && !args.some((arg) => arg.includes('\\'))) {
    const flags = /^-[neE]+$/.test(args[0] ?? '') ? args[0] : undefined
    if (!flags) return `${args.join(' ')}\n`
    if (!args[1]?.startsWith('-')) return args.slice(1).join(' ') + (flags.includes('n') ? '' : '\n')
  }
  const [format = '-'] = args
  if (program === 'printf' && args.length === 1 && !/^-|%|\\[^n]/.test(format))
    return format.replaceAll('\\n', '\n')
  return undefined
}
