import { type Grants, NO_GRANTS } from '@shared/permissions'
import type { Approval, ApprovalAnswer, Prompt, Question } from '@shared/prompts'
import type { Service } from '../../service/service'
import { lineEdits } from '../../workspace/diff'
import { splitLines, withoutEnding } from '../../workspace/lines'
import { YES } from '../confirm'
import type { Printer } from './printer'

const CONTEXT_LINES = 3
const NOBODY_LEFT = 'Nobody is there to answer: the input has ended.'

const GRANTS: Record<keyof Grants, string> = {
  edits: 'change files in this folder',
  commands: 'run commands',
  web: 'search and read the web',
}

/** `others` are open too, and wait their turn. */
export async function showPrompt(printer: Printer, prompt: Prompt, others: number): Promise<void> {
  const { source } = prompt
  if (source)
    printer.aside(`? ${source.label} needs you${others > 0 ? ` (${others} more waiting)` : ''}:`, 'yellow')
  if (prompt.type === 'question') {
    for (const line of prompt.question.split('\n')) printer.aside(source ? `  │ ${line}` : line, 'bold')
    prompt.options.forEach((option, index) => printer.aside(`  ${index + 1}. ${option}`, 'cyan'))
    return
  }
  const { preview } = prompt
  printer.aside(prompt.title, 'bold')
  if (preview.type === 'edit') await printWholeDiff(printer, preview.before ?? '', preview.after)
  if (preview.type === 'task') printGrants(printer, preview.goal, preview.grants)
  const lines =
    preview.type === 'command' ? preview.command.split('\n') : preview.type === 'list' ? preview.lines : []
  for (const line of lines) printer.aside(`  ${source ? '│ ' : ''}${line}`, 'yellow')
  if (preview.type === 'command' && preview.sandbox === 'outside')
    printer.aside('It runs outside the sandbox.', 'red')
  printer.aside(prompt.reason)
  if (prompt.always) printer.aside(`"a" always allows ${prompt.always} in this folder.`)
}

function printGrants(printer: Printer, goal: string, grants: Grants): void {
  for (const line of goal.split('\n')) printer.aside(`  │ ${line}`, 'yellow')
  for (const [name, meaning] of Object.entries(GRANTS))
    printer.aside(`  [${grants[name as keyof Grants] ? 'x' : ' '}] ${name}: ${meaning}`, 'cyan')
  printer.aside('"y" takes what is ticked. Or type "all", "none", or names such as "edits commands".')
}

/** Nothing is cut, since "y" approves all of it. */
async function printWholeDiff(printer: Printer, before: string, after: string): Promise<void> {
  const old = await splitLines(before)
  const edits = await lineEdits(old, await splitLines(after))
  const print = (lines: string[], mark: string, style: 'dim' | 'red' | 'green'): void => {
    for (const line of lines) printer.aside(`  ${mark}${withoutEnding(line)}`, style)
  }
  let shown = 0
  edits.forEach(({ start, removed, added }, index) => {
    const from = Math.max(shown, start - CONTEXT_LINES)
    const end = start + removed
    if (index === 0 || from > shown) printer.aside(`  @@ line ${from + 1}`)
    print(old.slice(from, start), ' ', 'dim')
    print(old.slice(start, end), '-', 'red')
    print(added, '+', 'green')
    shown = Math.min(end + CONTEXT_LINES, edits[index + 1]?.start ?? old.length)
    print(old.slice(end, shown), ' ', 'dim')
  })
}

export function questionLine(prompt: Prompt): string {
  if (prompt.type === 'question')
    return prompt.options.length > 0 ? 'A number, or your answer: ' : 'Your answer: '
  if (prompt.choices) return `y = ${prompt.choices.approve}, n [reason] = ${prompt.choices.deny}: `
  return `Allow? y = yes, ${prompt.always ? 'a = always, ' : ''}n [reason] = no: `
}

/** Only a bare "y" or "a" approves, so that a sentence never does by accident. */
function readApproval({ preview, choices }: Approval, line: string): ApprovalAnswer | undefined {
  const text = line.trim()
  if (YES.test(text)) return { approved: true }
  const grants = preview.type === 'task' ? readGrants(text) : undefined
  if (grants) return { approved: true, grants }
  if (!choices && /^a(lways)?$/i.test(text)) return { approved: true, always: true }
  if (/^no?[.!]?$/i.test(text)) return { approved: false }
  // "n" is only the key, but "no" may be the first word of the reason.
  return /^no?[\s,:.]/i.test(text) ? { approved: false, reason: text.replace(/^n[\s,:.]+/i, '') } : undefined
}

function readGrants(text: string): Grants | undefined {
  const words = text.toLowerCase().split(/[\s,]+/)
  if (words.join() === 'none') return NO_GRANTS
  if (!words.every((word) => word === 'all' || Object.hasOwn(GRANTS, word))) return undefined
  const has = (name: keyof Grants): boolean => words.includes(name) || words.includes('all')
  return { edits: has('edits'), commands: has('commands'), web: has('web') }
}

function readAnswer({ options }: Question, line: string): string {
  const text = line.trim()
  return (/^\d$/.test(text) ? options[Number(text) - 1] : undefined) ?? text
}

/** Undefined where the line is no answer to it. */
export function sendAnswer(
  service: Service,
  session_id: string,
  prompt: Prompt,
  line: string,
): Promise<unknown> | undefined {
  const address = { session_id, id: prompt.id }
  if (prompt.type === 'question')
    return service.call('sessions.answer', { ...address, answer: readAnswer(prompt, line) })
  const approval = readApproval(prompt, line)
  return approval && service.call('sessions.approve', { ...address, ...approval })
}

/** A task's own question belongs to no call. It would take words as advice and try again, and its last option stops. */
export function answerOfNobody(prompt: Prompt): string {
  if (prompt.type === 'approval') return `n ${NOBODY_LEFT}`
  return prompt.call_id === '' ? String(prompt.options.length) : NOBODY_LEFT
}
