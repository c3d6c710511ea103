import { callsOf, type MessageBody, type ToolResult } from './messages'
import { Empty, operation } from './operation'
import { Session } from './sessions'

/** The model of a tour's session. Only `tour.start` gives it out, together with the copy that it may act in. */
export const TOUR_MODEL = 'Tour script'

/** What the user says at each stage, in order. */
export const TOUR_LINES = {
  read: 'What is in this folder?',
  edit: 'Correct the time in the invitation',
  delete: 'Clear out the old drafts',
  check: 'Are the drafts back?',
}
export type TourStage = keyof typeof TOUR_LINES
export const TOUR_STAGES = Object.keys(TOUR_LINES) as TourStage[]

export function stageAskedBy(message: MessageBody | undefined): TourStage | undefined {
  if (message?.role !== 'user') return undefined
  const letters = (text: string): string => text.toLowerCase().replace(/[\s.?!"]/g, '')
  return TOUR_STAGES.find((stage) => letters(TOUR_LINES[stage]) === letters(message.text))
}

/** Undefined at the end. A stage that was cut short comes again, and so does a deletion that left nothing to undo. */
export function nextStage(history: readonly MessageBody[]): TourStage | undefined {
  const asked = history.findLastIndex((message) => stageAskedBy(message) !== undefined)
  const stage = stageAskedBy(history[asked])
  if (stage === undefined) return 'read'
  const end = history.findIndex(({ role }, index) => index > asked && role === 'user')
  const since = history.slice(asked + 1, end === -1 ? undefined : end)
  const results = since.filter((message) => message.role === 'tool')
  const command = results.find(({ name }) => name === 'shell_execute')
  const isAnswered = since.some(
    (message) => message.role === 'assistant' && message.stop === 'end' && callsOf(message).length === 0,
  )
  const isOver = command ? hasChangedFiles(command) : isAnswered && !results.some(wasStopped)
  return isOver ? TOUR_STAGES[TOUR_STAGES.indexOf(stage) + 1] : stage
}

export function wasStopped({ outcome }: ToolResult): boolean {
  return outcome === 'not_run' || outcome === 'interrupted'
}

export function hasChangedFiles({ recorded }: ToolResult): boolean {
  return (recorded?.changes ?? 0) > 0
}

export const tourOperations = {
  /** Makes a fresh copy of the sample workspace, and a session there in which a script stands in for the model. */
  'tour.start': operation('POST /tour', Empty, Session),
}
