import type { ApprovalAnswer, Prompt, Question } from '@shared/prompts'
import { diffText } from '../workspace/diff'
import type { Printer } from './printer'

export async function showPrompt(printer: Printer, prompt: Prompt): Promise<void> {
  if (prompt.type === 'question') {
    for (const line of prompt.question.split('\n')) printer.aside(line, 'bold')
    prompt.options.forEach((option, index) => printer.aside(`  ${index + 1}. ${option}`, 'cyan'))
    return
  }
  const { preview } = prompt
  printer.aside(prompt.title, 'bold')
  if (preview.type === 'edit') printer.printDiff(await diffText(preview.before ?? '', preview.after))
  const lines =
    preview.type === 'command' ? preview.command.split('\n') : preview.type === 'list' ? preview.lines : []
  for (const line of lines) printer.aside(`  ${line}`, 'yellow')
  printer.aside(prompt.reason)
  if (prompt.always) printer.aside(`"a" always allows ${prompt.always}.`)
}

export function questionLine(prompt: Prompt): string {
  if (prompt.type === 'question')
    return prompt.options.length > 0 ? 'A number, or your answer: ' : 'Your answer: '
  return `Allow? y = yes, ${prompt.always ? 'a = always, ' : ''}n [reason] = no: `
}

/** Only a bare "y" or "a" approves, so that a sentence never does by accident. */
export function readApproval(line: string): ApprovalAnswer | undefined {
  const text = line.trim()
  if (/^y(es)?$/i.test(text)) return { approved: true }
  if (/^a(lways)?$/i.test(text)) return { approved: true, always: true }
  const refusal = /^no?(?:[\s,:.]+(.*))?$/is.exec(text)
  return refusal ? { approved: false, reason: refusal[1] } : undefined
}

export function readAnswer({ options }: Question, line: string): string {
  const text = line.trim()
  return (/^\d$/.test(text) ? options[Number(text) - 1] : undefined) ?? text
}
