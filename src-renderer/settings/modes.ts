import type { PermissionMode } from '@shared/permissions'

export const MODES: { id: PermissionMode; label: string; explanation: string }[] = [
  { id: 'read-only', label: 'Read only', explanation: 'Changes nothing, and proposes a plan.' },
  { id: 'ask', label: 'Ask', explanation: 'Reads freely. Asks before anything else.' },
  { id: 'auto-edit', label: 'Auto-edit', explanation: 'Reads and edits freely. Asks before the rest.' },
  { id: 'auto', label: 'Auto', explanation: 'Works freely. Asks before risky steps, like a push.' },
]
