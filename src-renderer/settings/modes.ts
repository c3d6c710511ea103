import type { PermissionMode } from '@shared/permissions'

export const MODES: { id: PermissionMode; label: string; explanation: string }[] = [
  { id: 'read-only', label: 'Read only', explanation: 'Reads and searches. Changes nothing.' },
  { id: 'ask', label: 'Ask', explanation: 'Asks before each edit and command.' },
  { id: 'auto-edit', label: 'Auto-edit', explanation: 'Edits freely. Asks before commands.' },
  { id: 'auto', label: 'Auto', explanation: 'Edits and runs commands without asking.' },
]
