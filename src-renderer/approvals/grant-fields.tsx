import { type Grants, modeAllows, type PermissionMode } from '@shared/permissions'
import type { ReactNode } from 'react'
import './approvals.css'

const FIELDS = [
  {
    name: 'edits',
    label: 'Edit files',
    detail: 'Create, change and delete files in the workspace. You can undo it.',
  },
  {
    name: 'commands',
    label: 'Run commands',
    detail: 'Commands can change files too. Undo covers only the workspace.',
  },
  {
    name: 'web',
    label: 'Use the web',
    detail: 'Search and fetch pages. What it asks for leaves this computer.',
  },
] as const

interface GrantFieldsProps {
  grants: Grants
  /** The task's. What that allows anyway cannot be unticked. */
  mode?: PermissionMode
  onChange(grants: Grants): void
}

export function GrantFields({ grants, mode, onChange }: GrantFieldsProps): ReactNode {
  const isGiven = (name: keyof Grants): boolean => mode !== undefined && modeAllows(mode, name)
  return (
    <fieldset className="grant-fields">
      <legend className="section-label">What it may do without asking</legend>
      {FIELDS.map(({ name, label, detail }) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={grants[name] || isGiven(name)}
            disabled={isGiven(name)}
            onChange={({ target }) => onChange({ ...grants, [name]: target.checked })}
          />
          <span>{label}</span>
          <span className="hint">{isGiven(name) ? 'The permission mode already allows this.' : detail}</span>
        </label>
      ))}
    </fieldset>
  )
}
