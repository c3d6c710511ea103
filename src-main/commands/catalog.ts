import { basename } from 'node:path'
import { answersTo, BUILT_IN_COMMANDS, type CommandProblem, type SlashCommand } from '@shared/commands'
import { LoomError } from '../errors'
import { inParallel } from '../in-parallel'
import { readGuidance } from '../policy/guidance'
import { findSkills, isReady, type Places } from '../skills/catalog'
import { instructionsOf } from '../skills/loaded'
import { skillName } from '../skills/skill'
import { readFrontMatter } from '../workspace/front-matter'
import { cutLine, flatten } from '../workspace/lines'
import { displayPath } from '../workspace/paths'
import { type CommandFile, findCommandFiles } from './files'

const MAX_DESCRIPTION = 200
const MAX_HINT = 80

export interface Command extends SlashCommand {
  template: string
  /** The absolute path of its file. */
  path: string
}

type Content = Pick<Command, 'description' | 'argument_hint' | 'template'> | { problem: string }

interface Entry extends Pick<Command, 'name' | 'aliases' | 'kind' | 'source' | 'path'> {
  /** Why it does not get its name. */
  taken?: string
  /** What other agents call it. */
  nickname: string
  read(): Promise<Content>
}

/** By name. */
export async function listCommands(
  places: Places,
): Promise<{ commands: Command[]; problems: CommandProblem[] }> {
  const commands: Command[] = []
  const problems: CommandProblem[] = []
  await inParallel(await entriesOf(places), async (entry) => {
    const loaded = await load(entry)
    if ('message' in loaded) problems.push(loaded)
    else commands.push(loaded)
  })
  return {
    commands: commands.sort((a, b) => (a.name < b.name ? -1 : 1)),
    problems: problems.sort((a, b) => (a.message < b.message ? -1 : 1)),
  }
}

/** Undefined where no file has that name. It throws where one has, and cannot be used. */
export async function findCommand(places: Places, name: string): Promise<Command | undefined> {
  const entry = (await entriesOf(places)).find((each) => answersTo(each, name))
  const loaded = entry && (await load(entry))
  if (loaded && 'message' in loaded) throw new LoomError('invalid_input', loaded.message)
  return loaded
}

async function load({
  taken,
  nickname: _nickname,
  read,
  ...entry
}: Entry): Promise<Command | CommandProblem> {
  const unused = (why: string): CommandProblem => ({
    name: entry.name,
    message: `${entry.source} is not used: ${why}`,
  })
  const content = await read()
  if ('problem' in content) return unused(content.problem)
  if (taken) return unused(taken)
  const { description, argument_hint, template } = content
  return {
    ...entry,
    description: cutLine(flatten(description), MAX_DESCRIPTION),
    argument_hint: argument_hint ? cutLine(flatten(argument_hint), MAX_HINT) : undefined,
    template,
  }
}

/** Those that have the say come first. */
async function entriesOf(places: Places): Promise<Entry[]> {
  const [files, skills] = await Promise.all([findCommandFiles(places), findSkills(places)])
  const workspace = places.workspace ?? places.home
  const entries: Entry[] = [
    ...files.map((file): Entry => {
      const { name, source, path } = file
      const nickname = name.slice(name.lastIndexOf(':') + 1)
      return { name, nickname, aliases: [], kind: 'command', source, path, read: () => readCommand(file) }
    }),
    ...[...skills.filter(isReady), ...skills.filter(({ problem }) => problem)]
      .filter(({ userInvocable }) => userInvocable)
      .map((skill): Entry => {
        const { name, file: path, problem, description, argumentHint: argument_hint } = skill
        const source = places.workspace === undefined ? path : displayPath(workspace, path)
        const read = async (): Promise<Content> =>
          problem ? { problem } : { description, argument_hint, template: instructionsOf(skill, workspace) }
        const nickname = skillName(basename(skill.listedAt)) || name
        return { name, nickname, aliases: [], kind: 'skill', source, path, read }
      }),
  ]
  const owners = new Map<string, Entry>()
  for (const entry of entries.filter(({ name }) => name !== '')) {
    const { name } = entry
    const owner = owners.get(name)
    const wayOut = entry.kind === 'skill' ? 'The model can still load the skill.' : 'Rename the file.'
    if (BUILT_IN_COMMANDS.includes(name)) entry.taken = `/${name} is built in. ${wayOut}`
    else if (owner) entry.taken = `/${name} is ${owner.source}. ${wayOut}`
    else owners.set(name, entry)
  }
  addAliases(owners)
  return entries
}

/**
 * Other agents call `team/review.md` /team/review, or just /review, and a skill by its folder. That is so here too, where
 * it is the only one.
 */
function addAliases(owners: ReadonlyMap<string, Entry>): void {
  const byNickname = new Map<string, Entry[]>()
  for (const [name, entry] of owners) {
    byNickname.set(entry.nickname, [...(byNickname.get(entry.nickname) ?? []), entry])
    if (name.includes(':')) entry.aliases.push(name.replaceAll(':', '/'))
  }
  for (const [nickname, [entry, rival]] of byNickname)
    if (!rival && !owners.has(nickname) && !BUILT_IN_COMMANDS.includes(nickname))
      entry?.aliases.push(nickname)
}

async function readCommand({ base, path, isUsers, problem }: CommandFile): Promise<Content> {
  if (problem) return { problem }
  const file = (await readGuidance(base, path, { isUsers })) ?? {
    problem: 'it is a link that leads to no file.',
  }
  if ('problem' in file) return file
  const { fields, body, problem: broken } = await readFrontMatter(file.text)
  if (broken) return { problem: broken }
  if (body === '') return { problem: 'it has no text. Write what the model should do.' }
  const firstLine = body
    .split('\n', 1)
    .join('')
    .replace(/^#+\s*/, '')
  return {
    description: fields.description || firstLine,
    argument_hint: fields['argument-hint'],
    template: body,
  }
}
