import { type Approval, TASK_APPROVALS } from '@shared/prompts'

export interface DenyWords {
  button: string
  placeholder: string
}

/** The button says what it will do, and a plan that is denied without a reason ends its task. */
export function denyWords({ tool, choices }: Approval, reason: string): DenyWords {
  if (!choices) return { button: 'Deny', placeholder: 'Tell the model why (optional)' }
  if (tool !== TASK_APPROVALS.plan) return { button: choices.deny, placeholder: 'Say why (optional)' }
  return {
    button: reason.trim() ? choices.deny : 'Stop the task',
    placeholder: 'Say what to change, to have it planned again',
  }
}
