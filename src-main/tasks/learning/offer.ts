import { estimateTokens } from '../../models/tokens'
import type { NewLesson } from '../../store/lessons'

export const OFFER_TOKENS = 300
const MOST_FIXES = 3

const SAID =
  'The user said this in earlier sessions here, newest first. Follow it where it applies. ' +
  'In a conflict the newer holds, and what they say now comes first.'
const FIXED = "Loom's notes on earlier failures here:"

/** The text for a system prompt, and the lessons in it: the user's words, then fixes, each from the newest on. */
export function offerOf<Each extends NewLesson>(
  newestFirst: readonly Each[],
): { text: string; offered: Each[] } {
  const offered: Each[] = []
  const sections: string[] = []
  let left = OFFER_TOKENS
  for (const [heading, lessons] of [
    [SAID, newestFirst.filter(({ kind }) => kind !== 'fix')],
    [FIXED, newestFirst.filter(({ kind }) => kind === 'fix').slice(0, MOST_FIXES)],
  ] as const) {
    let section = ''
    for (const lesson of lessons) {
      const addition = `${section === '' ? `\n\n${heading}` : ''}\n- ${lesson.text.replace(/\s+/g, ' ')}`
      const size = estimateTokens(addition)
      if (size > left) continue
      left -= size
      section += addition
      offered.push(lesson)
    }
    sections.push(section)
  }
  return { text: sections.join('').trim(), offered }
}
