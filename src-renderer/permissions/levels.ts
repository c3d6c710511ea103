import type { RuleLevel } from '@shared/permissions'

export const LEVELS: { id: RuleLevel; label: string }[] = [
  { id: 'session', label: 'This session' },
  { id: 'workspace', label: 'This workspace' },
  { id: 'user', label: 'Everywhere' },
]
