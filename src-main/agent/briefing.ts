import type { MessageBody, Notice } from '@shared/messages'
import type { Session } from '@shared/sessions'
import { closedByRule } from '../policy/rules'
import { describeShell } from '../shell/shell'
import { isReady, problemsOf, type Skill } from '../skills/catalog'
import { skillsText } from '../skills/listing'
import type { Briefing } from '../store/sessions'
import { flatten } from '../workspace/lines'
import {
  type InstructionFile,
  type Reader,
  readInstructions,
  readUserInstructions,
  withHeadings,
} from './instructions'
import planFirst from './prompts/plan-first.md?raw'
import template from './prompts/system.md?raw'

const PLATFORMS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'macOS',
  win32: 'Windows',
  linux: 'Linux',
}

const NEW_DATE = '[Loom] The date is now'
const SESSION_HOOK = '[Loom] A session_start hook says:'
const MODE = '[Loom] The mode has changed.'
const PLANNING = `${MODE} Read-only`

/** The parts of the system text that files make, in their order. */
const PARTS = ['personal', 'instructions', 'skills'] as const
type Part = (typeof PARTS)[number]

/** Stored notices are known by their `lead`, so its words must stay. */
const CHANGES: Record<Part, { lead: string; text: string }> = {
  personal: {
    lead: "[Loom] The user's earlier instructions for all workspaces no longer hold.",
    text: 'Your own instructions have changed.',
  },
  instructions: {
    lead: "[Loom] The workspace's earlier instructions no longer hold.",
    text: "The workspace's instructions have changed.",
  },
  skills: { lead: '[Loom] Any earlier list of skills no longer holds.', text: 'The skills have changed.' },
}
const WORKSPACES = "The workspace's instructions"

/** What a briefing is made from, besides the workspace's files. */
export interface Sources {
  home: string
  skills: readonly Skill[]
}

interface Read extends Record<Part, string> {
  problems: string[]
  window?: number
  /** The workspace's AGENTS.md or CLAUDE.md alone, and the names of the files that come with it. */
  main: { text: string; others: string[] }
}

const NOTHING: Read = {
  personal: '',
  instructions: '',
  skills: '',
  problems: [],
  main: { text: '', others: [] },
}

/**
 * The system text is written once for a session. What changes later comes as notices, so that each request
 * extends the one before and stays in the server's cache. Without `sources`, no file is read.
 */
export async function brief(
  reader: Reader,
  earlier: Briefing | undefined,
  sources: Sources | undefined,
): Promise<{ briefing: Briefing; news: Notice[] }> {
  const date = today()
  const { problems, main, window, ...parts } = sources
    ? await readFiles(sources, reader, earlier?.window)
    : NOTHING
  const said = earlier?.problem?.split('\n') ?? []
  const news = problems
    .filter((text) => !said.includes(text))
    .map((text): Notice => ({ role: 'notice', text, warning: true }))
  if (earlier && earlier.date !== date) {
    news.push({ role: 'notice', text: `Continued on ${date}.`, for_model: `${NEW_DATE} ${date}.` })
  }
  for (const part of PARTS) {
    const heard = earlier?.[part]
    if (!earlier || parts[part] === (heard === undefined ? '' : heard)) continue
    const { lead, text } = CHANGES[part]
    const isAddition = part === 'instructions' && heard === main.text
    news.push({
      role: 'notice',
      text: `${isAddition ? `More instructions now apply (${main.others.join(', ')}).` : text} The model was told.`,
      for_model: `${lead}\n\n${parts[part]}`.trim(),
    })
  }
  const system =
    earlier?.system ??
    [await systemText(reader.workspace, date), ...PARTS.map((part) => parts[part])]
      .filter(Boolean)
      .join('\n\n')
  return { briefing: { system, date, ...parts, window, problem: problems.join('\n') || undefined }, news }
}

async function readFiles(
  { home, skills }: Sources,
  reader: Reader,
  fittedTo: number | undefined,
): Promise<Read> {
  let window = fittedTo
  const steady = { ...reader, window: async () => (window ??= await reader.window()) }
  const [users, own] = await Promise.all([readUserInstructions(steady, home), readInstructions(steady)])
  const isMain = ({ name, importedBy }: InstructionFile): boolean => !importedBy && /^[A-Z]+\.md$/.test(name)
  return {
    personal: withHeadings(users.files, "The user's instructions for all workspaces"),
    instructions: withHeadings(own.files, WORKSPACES),
    skills: await listOf(skills, steady),
    problems: [...users.problems, ...own.problems, ...problemsOf(skills, reader.workspace)].map(flatten),
    window,
    main: {
      text: withHeadings(own.files.filter(isMain), WORKSPACES),
      others: own.files.filter((file) => !isMain(file)).map(({ name }) => name),
    },
  }
}

/** Of those that the model may load. */
async function listOf(skills: readonly Skill[], reader: Reader): Promise<string> {
  const ready = skills.filter((skill) => isReady(skill) && skill.modelInvocable)
  if (ready.length === 0) return ''
  const isDenied = closedByRule({ ...(await reader.policy()), ask: [] }, 'reads')
  const offered = ready.filter(({ file }) => !isDenied(file))
  return offered.length > 0 ? skillsText(offered, await reader.window()) : ''
}

/** Forgets what the model heard in one history and not in the other, so that the next turn tells it again. */
export function briefingAfterMove(
  briefing: Briefing,
  from: readonly MessageBody[],
  to: readonly MessageBody[],
): Briefing {
  const heardAlike = (lead: string): boolean => lastNews(from, lead) === lastNews(to, lead)
  const moved = { ...briefing, date: heardAlike(NEW_DATE) ? briefing.date : null }
  for (const part of PARTS) if (!heardAlike(CHANGES[part].lead)) moved[part] = null
  return moved
}

/**
 * In read-only mode a conversation's model plans, where it would otherwise run into one denial after another.
 * What it heard last is read from the history, so a rewind and a fork need no other state.
 */
export function modeNews({ kind, permission_mode }: Session, history: readonly MessageBody[]): Notice[] {
  const plans = kind === 'conversation' && permission_mode === 'read-only'
  if (plans === (lastNews(history, MODE)?.startsWith(PLANNING) ?? false)) return []
  const [text, told] = plans
    ? ['Read only: Loom looks, and proposes a plan for any change.', planFirst.trim()]
    : ['No longer read only.', 'You may now make changes.']
  return [{ role: 'notice', text, for_model: `${MODE} ${told}` }]
}

/** What adds to the system text or corrects it, and so outlives a summary. */
export function lastingNews(history: readonly MessageBody[]): string[] {
  const leads = [SESSION_HOOK, ...PARTS.map((part) => CHANGES[part].lead), NEW_DATE, MODE]
  return leads.flatMap((lead) => lastNews(history, lead) ?? [])
}

/** Intl would give this too, but its first use takes 10 ms. */
function today(): string {
  const now = new Date()
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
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
