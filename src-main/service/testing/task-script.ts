import type { ModelServer, ScriptEntry, SeenRequest, Step } from '../../../e2e/model-server'

export interface PlanEntry {
  id: string
  description?: string
  depends_on?: string[]
  acceptance_criteria?: string | string[]
  expected_files?: string[]
  verification_tier?: number
  model_tier?: number
}

export function submitPlan(...subtasks: PlanEntry[]): Step {
  const full = subtasks.map((each) => ({
    description: `Do ${each.id}.`,
    acceptance_criteria: `${each.id} is done.`,
    depends_on: [],
    ...each,
  }))
  return { calls: [{ name: 'submit_plan', arguments: { subtasks: full } }] }
}

export function submitVerdict(passed: boolean, confidence: number, feedback = ''): Step {
  return { calls: [{ name: 'submit_verdict', arguments: { passed, confidence, feedback } }] }
}

/** `planner`, `verifier`, a subtask's id, a side request's purpose, `agent`, or else `conversation`. */
export function askerOf({ tools, messages, purpose, system }: SeenRequest): string {
  if (purpose !== undefined) return purpose
  if (tools.includes('submit_plan')) return 'planner'
  if (tools.includes('submit_verdict')) return 'verifier'
  if (system.includes('You are a sub-agent')) return 'agent'
  return /^Subtask: (.+)$/m.exec(messages[0]?.text ?? '')?.[1] ?? 'conversation'
}

/**
 * Gives each asker its own queue, since a task's requests come in no fixed order. A function in place of a queue
 * answers all of that asker's requests. Whoever has nothing left says "Done.", and a side request "[]".
 */
export function scriptTask(
  server: ModelServer,
  script: Record<string, ScriptEntry[] | Exclude<ScriptEntry, Step>>,
): { of(asker: string): SeenRequest[] } {
  server.traits.route = (request) => {
    const own = script[askerOf(request)]
    return (
      (Array.isArray(own) ? own.shift() : own) ?? { text: request.purpose === undefined ? 'Done.' : '[]' }
    )
  }
  return { of: (asker) => server.requests.filter((request) => askerOf(request) === asker) }
}
