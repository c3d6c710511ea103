import type { MessageBody, Notice } from '@shared/messages'
import { describeShell } from '../shell/shell'
import type { Briefing } from '../store/sessions'
import { readInstructions } from './instructions'
import template from './prompts/system.md?raw'

const PLATFORMS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'macOS',
  win32: 'Windows',
  linux: 'Linux',
}

const NEW_DATE = '[Loom] The date is now'
const NEW_INSTRUCTIONS = "[Loom] The workspace's earlier instructions no longer hold."
const SESSION_HOOK = '[Loom] A session_start hook says:'

/**
 * The system text is written once for a session. What changes later comes as notices, so that each request
 * extends the one before and stays in the server's cache.
 */
export async function brief(
  workspace: string,
  earlier: Briefing | undefined,
  withInstructions: boolean,
): Promise<{ briefing: Briefing; news: Notice[] }> {
  const date = new Date().toLocaleDateString('sv')
  const { text: instructions, problem } = withInstructions ? await readInstructions(workspace) : { text: '' }
  const news: Notice[] = []
  if (problem && problem !== earlier?.problem) news.push({ role: 'notice', text: problem })
  if (earlier && earlier.date !== date) {
    news.push({ role: 'notice', text: `Continued on ${date}.`, for_model: `${NEW_DATE} ${date}.` })
  }
  if (earlier && earlier.instructions !== instructions) {
    news.push({
      role: 'notice',
      text: "The workspace's instructions have changed. The model was told.",
      for_model: `${NEW_INSTRUCTIONS}\n\n${instructions}`.trim(),
    })
  }
  const system = earlier?.system ?? `${await systemText(workspace, date)}\n\n${instructions}`.trim()
  return { briefing: { system, date, instructions, problem }, news }
}

/** Forgets what the model heard in one history and not in the other, so that the next turn tells it again. */
export function briefingAfterMove(
  briefing: Briefing,
  from: readonly MessageBody[],
  to: readonly MessageBody[],
): Briefing {
  const heardAlike = (lead: string): boolean => lastNews(from, lead) === lastNews(to, lead)
  return {
    ...briefing,
    date: heardAlike(NEW_DATE) ? briefing.date : null,
    instructions: heardAlike(NEW_INSTRUCTIONS) ? briefing.instructions : null,
  }
}

/** What adds to the system text or corrects it, and so outlives a summary. */
export function lastingNews(history: readonly MessageBody[]): string[] {
  return [SESSION_HOOK, NEW_INSTRUCTIONS, NEW_DATE].flatMap((lead) => lastNews(history, lead) ?? [])
}

function lastNews(history: readonly MessageBody[], lead: string): string | undefined {
  return history.findLast(
    (body): body is Notice => body.role === 'notice' && !!body.for_model?.startsWith(lead),
  )?.for_model
}

async function systemText(workspace: string, date: string): Promise<string> {
  const platform = PLATFORMS[process.platform] ?? process.platform
  const values: Record<string, string> = { workspace, date, platform, shell: await describeShell() }
  return template.replace(/\{(\w+)\}/g, (whole, name: string) => values[name] ?? whole).trim()
}
