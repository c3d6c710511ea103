import { NO_USAGE, type ToolResult } from '@shared/messages'
import type { Model } from '../../models/model'
import { exactRule } from '../../policy/always'
import type { CheckRun, ChildResult } from '../../tasks/host'
import type { Assignment } from '../work'

const SHELL = 'shell_execute'

/** A turn of one scripted call, so that the check takes the path of any other command. The user's config allows it. */
export function checkAssignment(
  command: string,
  timeout: number,
): Omit<Assignment, 'parent' | 'ledger' | 'label'> {
  const script: Model = {
    facts: async () => ({ reported: [] }),
    stream: async () => ({
      role: 'assistant',
      parts: [
        { type: 'tool_call', id: 'check', name: SHELL, arguments: JSON.stringify({ command, timeout }) },
      ],
      model: 'check',
      origin: 'check command',
      stop: 'end',
      usage: NO_USAGE,
    }),
  }
  return {
    role: '',
    alone: true,
    maxSteps: 1,
    isDone: () => true,
    allow: [exactRule(SHELL, command)],
    script,
  }
}

export function checkRunOf(session_id: string, { messages, error }: ChildResult): CheckRun {
  const result = messages.map(({ body }) => body).find((body): body is ToolResult => body.role === 'tool')
  const text = result?.text ?? error?.message ?? 'It was stopped.'
  if (result?.details?.type !== 'command' || result.outcome === 'interrupted')
    return { session_id, outcome: 'not_run', text }
  return { session_id, outcome: result.outcome === 'ok' ? 'passed' : 'failed', text }
}
