import type { Grants } from '@shared/permissions'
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
  onChange(grants: Grants): void
}

export function GrantFields({ grants, onChange }: GrantFieldsProps): ReactNode {
  return (
    <fieldset className="grant-fields">
      <legend className="section-label">What it may do without asking</legend>
      {FIELDS.map(({ name, label, detail }) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={grants[name]}
            onChange={({ target }) => onChange({ ...grants, [name]: target.checked })}
          />
          <span>{label}</span>
          <span className="hint">{detail}</span>
        </label>
      ))}
    </fieldset>
  )
}
