import { withImagesApart } from '../history'
import type { Entry, ReplyEntry, ResultEntry, UserEntry } from '../history'
import type { Prompt } from '../provider'
import { withToolsDescribed } from './describe-tools'
import { CLOSE, OPEN } from './reading'

const NO_REPLY: ReplyEntry = { role: 'assistant', parts: [{ type: 'text', text: '(No reply.)' }] }

// Without this, a small model that has its answer tends to go on calling tools.
const REMINDER = '\n\n[Loom] If that is all you need, answer the user in plain words.'

const CORRECTION: UserEntry = {
  role: 'user',
  text: "[Loom] Never write a tool's response yourself. Call a tool, or answer the user in plain words.",
  images: [],
}

// A result travels in a user's message. These would end its wrapper, start a turn in a chat template, or speak as Loom.
const POSING_TAG = /<(?=\s*(?:\/\s*)?tool_response|[|｜][\w▁]+[|｜]?>|\w+\|>|(?:start|end)_of_turn>|\/s>)/gi
const POSING_LABEL = /\[(?=\/?(?:INST|SYSTEM_PROMPT|TOOL_RESULTS)\]|Loom\])/g

function resultAsText({ name, text, failed }: ResultEntry, endsStep: boolean): UserEntry {
  const inert = text.replace(POSING_TAG, '&lt;').replace(POSING_LABEL, '&#91;')
  const open = `<tool_response name="${name}"${failed ? ' failed' : ''}>`
  const after = endsStep && !failed ? REMINDER : ''
  return { role: 'user', text: `${open}\n${inert}\n</tool_response>${after}`, images: [] }
}

function replyAsText(entry: ReplyEntry): ReplyEntry {
  if (!entry.parts.some(({ type }) => type === 'tool_call')) return entry
  let text = ''
  for (const part of entry.parts) {
    if (part.type === 'text') text += part.text
    if (part.type !== 'tool_call') continue
    const gap = text === '' || text.endsWith('\n') ? '' : '\n'
    text += `${gap}${OPEN}\n{"name": "${part.name}", "arguments": ${part.arguments}}\n${CLOSE}`
  }
  const thinking = entry.parts.filter(({ type }) => type === 'thinking')
  const opaque = entry.parts.find(({ type }) => type === 'text')?.opaque
  return { ...entry, parts: [...thinking, { type: 'text', text, opaque }] }
}

/** Only users and the model speak, and in turns: templates without tools tend to insist on that. */
function entriesAsText(entries: readonly Entry[]): Entry[] {
  const turns: Entry[] = []
  const all = withImagesApart(entries)
  for (const [index, entry] of all.entries()) {
    const last = turns.at(-1)
    if (entry.role === 'assistant') {
      if (entry.opaque?.corrected) turns.push(NO_REPLY, CORRECTION)
      turns.push(replyAsText(entry))
      continue
    }
    const next = entry.role === 'tool' ? resultAsText(entry, all[index + 1]?.role !== 'tool') : entry
    if (last?.role !== 'user') {
      turns.push(next)
    } else if (next.afterSilence) {
      // The message before has been sent already, so it must stay as it is.
      turns.push(NO_REPLY, next)
    } else {
      const text = [last.text, next.text].filter(Boolean).join('\n\n')
      turns[turns.length - 1] = { role: 'user', text, images: [...last.images, ...next.images] }
    }
  }
  return turns
}

/**
 * The same prompt for a model without tool support: its tools, calls and results are all text. `corrected` is for a
 * second try after a made-up result. The reply records it, so that later requests still extend this one.
 */
export function asTextPrompt(prompt: Prompt, corrected: boolean): Prompt {
  const system = withToolsDescribed(prompt.system, prompt.tools)
  const entries = [...entriesAsText(prompt.entries), ...(corrected ? [NO_REPLY, CORRECTION] : [])]
  // The caller's size is that of the native form, until the usage of a request in this form has corrected it.
  const isMeasured = prompt.entries.findLast((entry) => entry.role === 'assistant')?.opaque?.calls_as_text
  return {
    ...prompt,
    system,
    tools: [],
    entries,
    expectedTokens: isMeasured ? prompt.expectedTokens : undefined,
  }
}
