import type { Draft } from '../draft'
import type { Entry } from '../history'
import type { Prompt } from '../provider'

const OFF = '/no_think'
const ON = '/think'

const markOf = (entry: Entry | undefined): unknown =>
  entry?.role === 'assistant' ? entry.opaque?.soft_switch : undefined

/**
 * Qwen3's switch in words, at the end of the user's message. The model follows the latest one. The reply records
 * it, so that later requests repeat it in the same place and still extend this one.
 */
export function withSoftSwitch(prompt: Prompt, draft: Draft, isOnlyWay: boolean): Prompt {
  const { entries, thinking } = prompt
  const wasOff = markOf(entries.findLast(markOf)) === OFF
  if (!isOnlyWay && !entries.some(markOf)) return prompt
  const wanted = thinking === 'off' ? OFF : wasOff ? ON : undefined
  if (wanted && entries.at(-1)?.role === 'user') draft.opaque.soft_switch = wanted
  const marked = entries.map((entry, index) => {
    const mark = index === entries.length - 1 ? wanted : markOf(entries[index + 1])
    return entry.role === 'user' && typeof mark === 'string'
      ? { ...entry, text: `${entry.text} ${mark}` }
      : entry
  })
  return { ...prompt, entries: marked }
}
