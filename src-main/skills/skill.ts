import { basename } from 'node:path'
import { SKILL_FILE } from '@shared/skills'
import { flagOf, readFrontMatter } from '../workspace/front-matter'
import { cutLine, flatten, headOf } from '../workspace/lines'

/** Both are the specification's. */
const MAX_NAME = 64
const MAX_DESCRIPTION = 1024
export const MAX_SKILL_BYTES = 500_000

/** What other agents act on. To a reader of the file, they would seem to hold here too. */
const IGNORED_FIELDS = ['allowed-tools', 'hooks', 'model', 'context']

/** What a SKILL.md says. */
export interface SkillText {
  name: string
  description: string
  /** Without the front matter. */
  body: string
  modelInvocable: boolean
  userInvocable: boolean
  argumentHint?: string
  /** What it needs of the computer, in its author's words. */
  compatibility?: string
  /** Why it cannot be used. Ends a sentence such as "It is not used: …". */
  problem?: string
  warnings: string[]
}

export function isSkillFile(name: string): boolean {
  return name.toLowerCase() === SKILL_FILE.toLowerCase()
}

/** Fit for a folder on any system, and to be typed after a slash. Empty where nothing is left. */
export function skillName(given: string): string {
  const joined = given
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_.]+/gu, '-')
  return headOf(joined.replace(/^[._-]+/, ''), MAX_NAME).replace(/[.-]+$/, '')
}

/** A name that was typed may be the skill's own, or its folder's. */
export function findByName<Each extends { name: string }>(
  given: string,
  skills: readonly Each[],
  folderOf: (skill: Each) => string,
): Each | undefined {
  const wanted = skillName(given)
  return (
    skills.find(({ name }) => name === wanted) ??
    skills.find((skill) => skillName(basename(folderOf(skill))) === wanted)
  )
}

export function brokenSkill(folderName: string, problem: string): SkillText {
  const name = skillName(folderName) || 'skill'
  return { name, description: '', body: '', modelInvocable: true, userInvocable: true, problem, warnings: [] }
}

/** As lenient as the agents that skills are written for: only what cannot work is a problem. */
export async function parseSkill(text: string, folderName: string): Promise<SkillText> {
  const { fields, body, problem } = await readFrontMatter(text)
  if (problem) return brokenSkill(folderName, problem)
  const name = skillName(fields.name ?? '') || skillName(folderName) || 'skill'
  const given = flatten(`${fields.description ?? ''} ${fields['when-to-use'] ?? ''}`)
  if (given === '' && body === '')
    return brokenSkill(folderName, `its ${SKILL_FILE} has no text. Write what the model should do.`)
  const description = given || openingOf(body)
  const modelInvocable = flagOf(fields['disable-model-invocation']) !== true
  const ignored = IGNORED_FIELDS.filter((field) => fields[field])
  return {
    name,
    description: cutLine(description, MAX_DESCRIPTION),
    body,
    modelInvocable,
    userInvocable: flagOf(fields['user-invocable']) !== false,
    argumentHint: fields['argument-hint'],
    compatibility: fields.compatibility,
    warnings: [
      fields.name && fields.name !== name && `Its name is not a plain one, so it goes by "${name}".`,
      modelInvocable && given === '' && 'It has no description, so the model goes by its first paragraph.',
      given.length > MAX_DESCRIPTION && `Its description is cut at ${MAX_DESCRIPTION} characters.`,
      /(^|\s)!`[^`\n]+`/.test(body) && 'Loom does not run its !`command` lines. The model sees them as text.',
      ignored.length > 0 &&
        `Loom ignores ${ignored.map((field) => `"${field}"`).join(', ')}: a skill grants nothing, and changes no setting.`,
    ].filter((warning): warning is string => Boolean(warning)),
  }
}

/** The first paragraph, with any headings before it: a heading alone says too little. */
function openingOf(body: string): string {
  const paragraphs = headOf(body, 2 * MAX_DESCRIPTION).split(/\n\s*\n/)
  const first = paragraphs.findIndex((paragraph) => !/^#.*$/.test(paragraph))
  const opening = paragraphs.slice(0, Math.max(first, 0) + 1).join('\n')
  return flatten(opening.replace(/^#+\s*(.*)\n/gm, '$1: ').replace(/^#+\s*/, ''))
}
