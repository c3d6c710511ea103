import type { MessageBody } from '@shared/messages'
import { displayPath } from '../workspace/paths'
import type { Skill } from './catalog'

export const SKILL_TOOL = 'skill'
export const LOADED_SKILL = 'Loaded the skill '

/** How other agents let a skill name its own folder. */
const OWN_FOLDER = /\$\{CLAUDE_SKILL_DIR\}|\{baseDir\}/g

/** A skill as the model reads it, whether it loaded it or the user called it. */
export function instructionsOf({ folder, body, compatibility }: Skill, workspace: string): string {
  const where = displayPath(workspace, folder)
  return [
    `The skill's folder is ${where}. Its relative paths start there. Read its other files only as you need them, and run its scripts from the workspace, by their whole path.`,
    compatibility && `It needs: ${compatibility}`,
    body.replace(OWN_FOLDER, () => folder),
  ]
    .filter(Boolean)
    .join('\n\n')
}

export function loadedSkillIn(body: MessageBody): string | undefined {
  const isLoad = body.role === 'tool' && body.name === SKILL_TOOL && body.summary.startsWith(LOADED_SKILL)
  return isLoad ? body.summary.slice(LOADED_SKILL.length) : undefined
}

/** For a summary of these messages. Empty where they loaded none. */
export function skillsToReload(history: readonly MessageBody[]): string {
  const names = history.flatMap((body) => loadedSkillIn(body) ?? [])
  return names.length > 0
    ? `[Loom] The text of these skills is gone from your context: ${[...new Set(names)].join(', ')}. Load again any that you still need.`
    : ''
}
