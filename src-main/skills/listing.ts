import { cutLine } from '../workspace/lines'
import type { Skill } from './catalog'
import lead from './prompts/skills.md?raw'

const MAX_CHARACTERS = 16_000
const MIN_CHARACTERS = 800
/** For each token of the context, which comes to about a twentieth of it. */
const CHARACTERS_PER_TOKEN = 0.2
/** Tried in turn, until the list fits. */
const DESCRIPTION_LENGTHS = [Infinity, 400, 250, 160, 100, 60, 0]

/** With a heading. `window` is the model's context in tokens. */
export function skillsText(offered: readonly Skill[], window: number): string {
  const room = Math.min(MAX_CHARACTERS, Math.max(MIN_CHARACTERS, window * CHARACTERS_PER_TOKEN))
  return `${lead.trim()}\n\n${listWithin(offered, room)}`
}

export function lineOf({ name, description }: Pick<Skill, 'name' | 'description'>, length: number): string {
  return length > 0 ? `- ${name}: ${cutLine(description, length)}` : `- ${name}`
}

/** Descriptions shrink before a name is left out, and the workspace's skills are the last to go. */
function listWithin(skills: readonly Skill[], room: number): string {
  const sorted = skills.toSorted((a, b) => Number(a.source === 'user') - Number(b.source === 'user'))
  let lines: string[] = []
  for (const length of DESCRIPTION_LENGTHS) {
    lines = sorted.map((skill) => lineOf(skill, length))
    const list = lines.join('\n')
    if (list.length <= room) return length > 0 ? list : `${list}\n${searchHint(0)}`
  }
  let left = room
  const shown = lines.filter((line) => (left -= line.length + 1) >= 0)
  return [...shown, searchHint(lines.length - shown.length)].join('\n')
}

function searchHint(more: number): string {
  const rest = more > 0 ? `There are ${more} more. ` : ''
  return `${rest}To search the skills' descriptions, give the tool a few words as a name.`
}
