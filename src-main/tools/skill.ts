import { z } from 'zod'
import { counted } from '@shared/words'
import { findSkills, isReady, type Places, type Skill } from '../skills/catalog'
import { lentFolders } from '../skills/folders'
import { lineOf } from '../skills/listing'
import { instructionsOf, LOADED_SKILL, SKILL_TOOL } from '../skills/loaded'
import { findByName } from '../skills/skill'
import { cutLine, flatten, headOf } from '../workspace/lines'
import { bestMatches } from './best-matches'
import { linesWithin, pageRoom } from './files/room'
import { findName } from './names'
import { defineTool, type Tool, type ToolContext, type ToolOutput } from './tool'

const MAX_MATCHES = 10
const MAX_DESCRIPTION = 300

const Parameters = z.object({
  name: z.string().trim().min(1).max(200),
  offset: z.number().int().min(0).optional().describe('To go on with a long one'),
})

/** What the skills add to a turn. */
export interface TurnSkills {
  /** With those that are broken or shadowed. */
  found: readonly Skill[]
  /** None where the model may load no skill. */
  tools: readonly Tool[]
  /** For policy's `skillFolders`. */
  folders: readonly string[]
}

export const NO_SKILLS: TurnSkills = { found: [], tools: [], folders: [] }

export async function skillsOfTurn(places: Places): Promise<TurnSkills> {
  const found = await findSkills(places)
  const skills = found.filter(isReady)
  return {
    found,
    tools: skills.some(({ modelInvocable }) => modelInvocable) ? [skillTool(skills)] : [],
    folders: await lentFolders(places.home, skills),
  }
}

/** The name is not reserved, so a package's own tool has the first claim to it. */
export function hasOwnSkillTool(bundled: readonly Pick<Tool, 'name'>[]): boolean {
  return bundled.some(({ name }) => findName(name, [SKILL_TOOL]))
}

function skillTool(skills: Skill[]): Tool {
  const named = (name: string): Skill | undefined => findByName(name, skills, ({ listedAt }) => listedAt)
  return defineTool({
    name: SKILL_TOOL,
    description: "Load a skill's instructions by its name.",
    parameters: Parameters,
    effects: ['reads'],
    everyday: true,
    title: ({ name }) => `Load the skill ${cutLine(flatten(name), 100)}`,
    // So a rule against reading its file holds here too.
    access: ({ name }) => ({ paths: [named(name)?.file ?? []].flat() }),
    prepare: async ({ name, offset = 0 }, context) => ({
      async run() {
        const skill = named(name)
        return skill ? load(skill, offset, context) : search(name, skills, context)
      },
    }),
  })
}

function load(skill: Skill, offset: number, context: ToolContext): ToolOutput {
  const { name } = skill
  if (!skill.modelInvocable) {
    const text = `Only the user may call the skill "${name}", by typing /${name}. Do without it, or ask them.`
    return { text, summary: `Did not load the skill ${name}`, outcome: 'error' }
  }
  const whole = instructionsOf(skill, context.workspace)
  const page = headOf(whole.slice(offset), pageRoom(context))
  const end = offset + page.length
  const next = JSON.stringify({ name, offset: end })
  // Folding keeps a result's first words.
  const lead = `Skill "${name}". If this is folded, load it again.`
  const rest = end < whole.length ? `\n[There is more. Before you start, call ${SKILL_TOOL} ${next}.]` : ''
  return { text: `${lead}\n${page}${rest}`, summary: LOADED_SKILL + name }
}

function search(text: string, skills: Skill[], context: ToolContext): ToolOutput {
  const offered = skills.filter(
    ({ modelInvocable, file, folder }) => modelInvocable && !context.isOffLimits(file, folder),
  )
  const matches = bestMatches(text, offered)
    .slice(0, MAX_MATCHES)
    .map((skill) => lineOf(skill, MAX_DESCRIPTION))
  const lines = linesWithin(matches, pageRoom(context))
  const none = `No skill is named "${cutLine(text, 100)}".`
  if (lines.length === 0) {
    const wayOut = 'Give a name from the list of skills, or other words to search for.'
    return { text: `${none} ${wayOut}`, summary: 'Found no such skill', outcome: 'error' }
  }
  return {
    text: [`${none} These match. Load one by its name:`, ...lines].join('\n'),
    summary: `Found ${counted(lines.length, 'skill')}`,
  }
}
