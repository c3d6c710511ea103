import type { ElicitRequestFormParams } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { HIDDEN_CHARACTER } from '@shared/hidden-characters'
import { Grants, NO_GRANTS } from '@shared/permissions'
import type { Approval, ApprovalAnswer, Preview, Prompt } from '@shared/prompts'
import { codePoint, counted } from '@shared/words'
import { lineEdits } from '../../workspace/diff'
import { headOf, splitLines, withoutEnding } from '../../workspace/lines'

export type Form = ElicitRequestFormParams
type Fields = Form['requestedSchema']['properties']

export interface Reply {
  action: 'accept' | 'decline' | 'cancel'
  content?: Record<string, unknown>
}

const PREVIEW_CHARS = 20_000
const REASON_CHARS = 10_000
const HIDDEN = new RegExp(HIDDEN_CHARACTER, 'gu')
const ALLOW = 'Allow'
const ALWAYS = 'Allow for the rest of this task'
const DENY = 'Deny'
const UNANSWERED = 'The request was closed without an answer.'

const GRANT_TITLES: Record<keyof Grants, string> = {
  edits: 'Change files in this folder',
  commands: 'Run commands',
  web: 'Search and read the web',
}

const Words = z.string().trim().catch('')

/** A prompt, as the client shows it to the person. */
export async function formOf(prompt: Prompt, workspace: string): Promise<Form> {
  const from = `Loom, in ${workspace}${prompt.source ? ` (${prompt.source.label})` : ''}:`
  if (prompt.type === 'question') {
    const { question, options } = prompt
    const own: Fields = {
      answer: { type: 'string', title: options.length > 0 ? 'Or your own words' : 'Answer' },
    }
    const choice: Fields = { choice: { type: 'string', title: 'Choose', enum: options } }
    return form([from, quoted(question)], options.length > 0 ? { ...choice, ...own } : own)
  }
  const { title, preview, reason, always } = prompt
  const lines = [from, title, await previewText(preview), reason]
  if (preview.type === 'task') {
    const fields = Grants.keyof().options.map((kind): [string, Fields[string]] => [
      kind,
      { type: 'boolean', title: GRANT_TITLES[kind], default: preview.grants[kind] },
    ])
    return form(lines, Object.fromEntries(fields))
  }
  return form([...lines, always ? `For the rest of this task, that allows ${always}.` : ''], {
    ...decision(choicesOf(prompt)),
    reason: { type: 'string', title: 'A reason, if not', maxLength: REASON_CHARS },
  })
}

/** Only a plain yes approves: some clients accept any form that needs nothing filled in. */
export function answerOf(prompt: Prompt, { action, content = {} }: Reply): ApprovalAnswer {
  const given = action === 'accept' ? content : {}
  const words = (field: string): string => headOf(Words.parse(given[field]), REASON_CHARS)
  if (prompt.type === 'question') {
    const answer = [words('choice'), words('answer')]
    // A task's own question knows its options by their words, and takes any others as advice to try again.
    const isOwn = prompt.call_id === ''
    const reason = isOwn ? answer.findLast(Boolean) : answer.filter(Boolean).join('\n')
    return reason ? { approved: true, reason } : { approved: false, reason: isOwn ? undefined : UNANSWERED }
  }
  if (prompt.preview.type === 'task') {
    const grants = { ...NO_GRANTS }
    for (const kind of Grants.keyof().options) grants[kind] = given[kind] === true
    return { approved: action !== 'decline', grants }
  }
  const chosen = choicesOf(prompt).indexOf(words('decision'))
  if (chosen === 0) return { approved: true }
  if (chosen > 0 && words('decision') === ALWAYS) return { approved: true, always: true, level: 'session' }
  const isDenial = action === 'decline' || chosen > 0
  return { approved: false, reason: isDenial ? words('reason') || undefined : UNANSWERED }
}

export function confirmation(lines: string[]): Form {
  return form(lines, decision([ALLOW, DENY]))
}

export function isConfirmed({ action, content }: Reply): boolean {
  return action === 'accept' && content?.decision === ALLOW
}

/** Marked line by line, so that a model's words cannot pose as Loom's. */
export function quoted(text: string): string {
  const shown = headOf(text, PREVIEW_CHARS)
  const rest = text.length - shown.length
  const cut =
    rest > 0 ? `\nNot shown, and part of this all the same: ${counted(rest, 'more character')}.` : ''
  return shown.replace(/^/gm, '│ ') + cut
}

function form(lines: string[], properties: Fields): Form {
  const message = lines.filter(Boolean).join('\n')
  return {
    message: message.replace(HIDDEN, (character) => `[${codePoint(character)}]`),
    requestedSchema: { type: 'object', properties, required: 'decision' in properties ? ['decision'] : [] },
  }
}

function decision(choices: string[]): Fields {
  return { decision: { type: 'string', title: 'Your decision', enum: choices } }
}

/** The first approves. */
function choicesOf({ choices, always }: Approval): string[] {
  return choices ? [choices.approve, choices.deny] : [ALLOW, ...(always ? [ALWAYS] : []), DENY]
}

async function previewText(preview: Preview): Promise<string> {
  switch (preview.type) {
    case 'task':
      return quoted(preview.goal)
    case 'list':
      return quoted(preview.lines.join('\n'))
    case 'command':
      return quoted(preview.command) + (preview.sandbox === 'outside' ? '\nIt runs outside the sandbox.' : '')
    case 'edit': {
      const before = await splitLines(preview.before ?? '')
      const edits = await lineEdits(before, await splitLines(preview.after))
      const lines = edits.flatMap(({ start, removed, added }) => [
        `@@ line ${start + 1}`,
        ...before.slice(start, start + removed).map((line) => `-${withoutEnding(line)}`),
        ...added.map((line) => `+${withoutEnding(line)}`),
      ])
      return quoted(lines.join('\n'))
    }
  }
}
