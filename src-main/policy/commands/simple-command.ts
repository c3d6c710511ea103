import type { Assignment, Command } from 'unbash'
import { COMPUTED, DOWNLOADED } from './computed'
import { touchesOf } from './files'
import { inspectRedirects } from './redirects'
import { addPart, type Call, type Frame, type Survey, type World } from './survey'
import { assign, HARMLESS_VARIABLE, isOwnVariable } from './variables'
import type { Expansion } from './words'

/** Assignments, words and redirects. */
export async function inspectSimpleCommand(
  survey: Survey,
  node: Command,
  expansion: Expansion,
  frame: Frame,
  run: (call: Call) => Promise<World[]>,
): Promise<World[]> {
  const before = expansion.world
  const given = node.name ? [node.name, ...node.args] : []
  const words: string[] = []
  for (const word of given) {
    if (word.type === 'Word') words.push(...(await expansion.fields(word)))
    else words.push(`${word.name}=${await valueOf(survey, word, expansion, frame)}`)
  }
  // For `curl … > >(sh)`.
  if (node.redirects.length > 0 && /^(curl|wget)$/.test(words[0] ?? '')) frame.output.text += DOWNLOADED
  const input = await inspectRedirects(survey, node.redirects, expansion, frame)

  const assignments = node.prefix.filter((each) => each.type === 'Assignment')
  for (const each of assignments) {
    const value = await valueOf(survey, each, expansion, frame)
    expansion.world = assign(expansion.world, each.name, value)
    if (words.length === 0 && isOwnVariable(survey, each.name)) continue
    const touches = await touchesOf(survey, before.cwd, [value], 'uses', { ifLikely: true })
    addPart(survey, frame, {
      text: each.text,
      need: words.length > 0 ? 'nothing' : 'run',
      plain: expansion.plain,
      touches,
    })
  }
  const { world, plain, globs } = expansion
  if (words.length === 0) return [world]

  const altered = assignments.some(
    ({ name, text }) => !HARMLESS_VARIABLE.test(name) && !/^(GIT_)?PAGER=(cat)?$/.test(text),
  )
  const whole = [...assignments, ...given].map(({ text }) => text).join(' ')
  const text = altered ? whole : given.map((word) => word.text).join(' ')
  const outer = text === whole ? frame.outer : [...frame.outer, whole]
  if (node.redirects.length > 0 && !node.redirects.every(({ type }) => type === 'HereDoc'))
    frame.output.text += COMPUTED
  const after = await run({ ...frame, input, outer, words, text, plain, world, globs, altered })
  // Assignments before a command last only for it.
  return assignments.length > 0
    ? after.map((each) => ({ ...each, variables: restored(each, before, assignments) }))
    : after
}

function restored({ variables }: World, before: World, assignments: Assignment[]): World['variables'] {
  const isTemporary = (name: string): boolean => assignments.some((each) => each.name === name)
  return Object.fromEntries([
    ...Object.entries(variables).filter(([name]) => !isTemporary(name)),
    ...Object.entries(before.variables).filter(([name]) => isTemporary(name)),
  ])
}

async function valueOf(
  survey: Survey,
  node: Assignment,
  expansion: Expansion,
  frame: Frame,
): Promise<string> {
  const { value, index, append, text } = node
  if (index) await expansion.arithmetic(node, text)
  else if (value.type === 'Word') return (append ? COMPUTED : '') + (await expansion.text(value))
  else {
    const elements: string[] = []
    for (const element of value.elements) elements.push(...(await expansion.fields(element)))
    addPart(survey, frame, {
      text,
      touches: await touchesOf(survey, expansion.world.cwd, elements, 'uses', { ifLikely: true }),
    })
  }
  return COMPUTED
}
