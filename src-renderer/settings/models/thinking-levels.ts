import type { Thinking } from '@shared/settings'

export const THINKING_LEVELS: { value: Thinking; label: string; explanation: string }[] = [
  { value: 'off', label: 'Off', explanation: 'Answers at once' },
  { value: 'on', label: 'On', explanation: 'Thinks before it answers' },
  { value: 'high', label: 'High', explanation: 'Thinks longer, where the model has levels' },
]
