import type { Subtask } from '@shared/tasks'
import { cutLine, flatten, headOf } from '../../workspace/lines'
import type { TaskHost } from '../host'
import { type Findings, NOTHING, skipped } from './conclude'
import { earlierChecks } from './earlier'

/** Together they fit into what a retry is shown of a failure. Test runners sum up at the end. */
const HEAD_CHARS = 1200
const TAIL_CHARS = 2200

/** A subtask that changed nothing is not to blame for the check. The last one tries it, unless it passed before. */
export async function checkCommand(
  host: TaskHost,
  subtask: Subtask,
  hasChanged: boolean,
  before: Subtask[] | undefined,
): Promise<Findings> {
  const { check } = host.config.tasks
  if (!check) return NOTHING
  const mustPass = hasChanged || earlierChecks([subtask], 'command', false).length > 0
  if (!mustPass && (!before || earlierChecks(before, 'command', true).length > 0)) return NOTHING
  const { session_id, outcome, text } = await host.runCheck(subtask.id, check)
  const named = `The check command (${cutLine(flatten(check), 200)})`
  if (outcome === 'not_run') return skipped(`${named} did not run. ${shortened(text)}`)
  const passed = outcome === 'passed'
  const detail = passed ? `${named} passed.` : `${named} failed:\n${shortened(text)}`
  if (!passed && !mustPass) return skipped(`Nothing was changed. ${detail}`)
  return { checks: [{ kind: 'command', passed, confidence: 1, detail, session_id }], skips: [] }
}

function shortened(text: string): string {
  if (text.length <= HEAD_CHARS + TAIL_CHARS) return text
  return `${headOf(text, HEAD_CHARS)}\n[…]\n${text.slice(-TAIL_CHARS).replace(/^\p{Surrogate}/u, '')}`
}
