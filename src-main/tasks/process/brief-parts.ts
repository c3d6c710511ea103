import { type Phase, type ProcessDefinition, type ProcessRule, splitNote } from '@shared/process-definition'
import type { Subtask } from '@shared/tasks'
import { cutLine, flatten } from '../../workspace/lines'
import { section } from '../../workspace/markdown-text'
import { isStrict, phaseOf } from './phases'
import { MAX_NAMED, type Scanned } from './scan'

/** Of one of the author's texts, at the full scale. */
const TEXT_CHARS = 1500
const MAX_EXAMPLES = 4

const MODES: Record<ProcessDefinition['phase_mode'], string> = {
  strict:
    'These phases are the plan. Submit each by its id, with exactly its depends_on, and no other subtask. Write each description for this goal.',
  guided:
    'These phases are your blueprint. Keep their ids and dependencies, and add, split or drop one only where the goal calls for it.',
  suggestive: 'These phases are only a hint. Plan as the goal needs, and keep the id of each that you use.',
}
const SETTINGS =
  "A subtask with a phase's id is given the phase's description, and takes on its criteria, deliverables and tiers, whatever you write."
const STRICT_REPLAN =
  'Submit only the phases that your plan takes the place of. Their descriptions are what you can change.'

/** For the planner. Ids, dependencies and file names are never cut. */
export function phasesPart(process: ProcessDefinition, scale: number): string {
  if (process.phases.length === 0) return ''
  return section(`The phases of the process "${process.name}"`, [
    MODES[process.phase_mode],
    SETTINGS,
    ...process.phases.flatMap((phase) => phaseLines(phase, scale)),
  ])
}

/** The first to go where room is short. */
export function examplesPart({ planner_examples }: ProcessDefinition, scale: number): string {
  const shown = scale === 1 ? planner_examples : planner_examples.slice(0, Math.floor(scale * MAX_EXAMPLES))
  return section(
    'Examples of plans, for other goals',
    shown.flatMap(({ goal, subtasks }) => [
      `Goal: ${short(goal, scale)}`,
      ...subtasks.map(
        (each) => `- ${JSON.stringify({ ...each, description: short(each.description, scale) })}`,
      ),
    ]),
  )
}

export function scanPart(process: ProcessDefinition, scanned: readonly Scanned[], scale: number): string {
  const lines = scanned.map(({ glob, note, files, isWhole, fault }) => {
    const named = files.slice(0, Math.ceil(scale * MAX_NAMED))
    const more = named.length < files.length || !isWhole ? '. There may be more' : ''
    const found = named.map((path) => JSON.stringify(path)).join(', ') || 'no file matches'
    return `- ${noted(glob, note, scale)}: ${fault ? 'could not be looked for' : found + more}`
  })
  const guidance = short(process.workspace_analysis.guidance, scale)
  return section('What the process looks for in the workspace', [...lines, guidance].filter(Boolean))
}

export function replanParts(process: ProcessDefinition, open: readonly Subtask[], scale: number): string[] {
  const { triggers, guidance } = process.replanning
  const critical = open.filter(({ is_critical_path }) => is_critical_path).map(({ id }) => id)
  return [
    section(
      'What calls for a new plan in this process. See which of these has happened',
      triggers.map((trigger) => `- ${short(trigger, scale)}`),
    ),
    section(
      'How to replan',
      [
        short(guidance, scale),
        isStrict(process) ? STRICT_REPLAN : '',
        critical.length > 0 ? `Keep these critical phases, by id: ${critical.join(', ')}.` : '',
      ].filter(Boolean),
    ),
    phasesPart(process, scale),
  ]
}

/** For whoever does a subtask. What its own phase asks for is never cut. */
export function executorParts(process: ProcessDefinition, subtask: Subtask, scale: number): string[] {
  const phase = phaseOf(process, subtask.id)
  const asked = phase?.description.trim() ?? ''
  const notes = (phase?.deliverables ?? []).map(splitNote).filter(({ note }) => note)
  // A critical phase is never replanned, so its retries are all that the guidance can reach.
  const isRetry = subtask.is_critical_path && subtask.attempts.some(({ failure }) => failure)
  const advice = isRetry ? short(process.replanning.guidance, scale) : ''
  return [
    section('What the process asks of this phase', subtask.description.includes(asked) ? [] : [asked]),
    section(
      'What its deliverables hold',
      notes.map(({ path, note }) => `- ${path}: ${note}`),
    ),
    section(
      'Rules that your work must keep',
      process.verification.rules.map((rule) => ruleLine(rule, scale)),
    ),
    section("The process's advice after a failure", [advice].filter(Boolean)),
  ]
}

/** What a subtask must still know once its first message has been summarised. */
export function gistOf(process: ProcessDefinition, subtask: Subtask, goal: string): string[] {
  const phase = phaseOf(process, subtask.id)
  const declared = (phase?.deliverables ?? []).map(splitNote).map(({ path, note }) => noted(path, note, 1))
  const files = declared.length > 0 ? declared : subtask.expected_files
  const asked = phase?.description.trim() ?? ''
  return [
    `Subtask: ${subtask.id}`,
    files.length > 0 ? `Files that must exist: ${files.join('; ')}` : '',
    `Acceptance criteria: ${subtask.acceptance_criteria}`,
    `The whole task's goal: ${goal}`,
    subtask.description,
    subtask.description.includes(asked) ? '' : asked,
  ].filter(Boolean)
}

function phaseLines(phase: Phase, scale: number): string[] {
  const { id, depends_on, description, acceptance_criteria, deliverables } = phase
  const marks = [
    `depends_on: ${JSON.stringify(depends_on)}`,
    phase.is_critical_path && 'critical',
    phase.is_synthesis && 'a synthesis, which waits for the others and gets their results',
  ]
  const files = deliverables.map(splitNote).map(({ path, note }) => noted(path, note, scale))
  return [
    `- ${id} (${marks.filter(Boolean).join('; ')}) ${short(description, scale)}`.trimEnd(),
    acceptance_criteria && scale > 0.25 ? `  Criteria: ${short(acceptance_criteria, scale)}` : '',
    files.length > 0 ? `  Deliverables: ${files.join('; ')}` : '',
  ].filter(Boolean)
}

function ruleLine({ name, description, type, check, target }: ProcessRule, scale: number): string {
  const test = type === 'regex' ? `Nothing may match the pattern ${check}` : check
  const words = [description, test].map((text) => short(text, scale)).filter(Boolean)
  return `- ${flatten(name)}, for ${target === 'output' ? 'your answer' : 'deliverables'}: ${words.join(' — ')}`
}

function noted(path: string, note: string, scale: number): string {
  return note ? `${path} (${short(note, scale)})` : path
}

function short(text: string, scale: number): string {
  const line = flatten(text)
  return scale === 1 ? line : cutLine(line, Math.floor(scale * TEXT_CHARS))
}
