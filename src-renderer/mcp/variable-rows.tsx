import { Plus, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { useKeyPlace } from '../settings/use-key-place'
import { Button, IconButton } from '../ui/button'

export interface VariableRow {
  id: number
  name: string
  value: string
  /** The engine has a value for it, which the window never sees. */
  isSaved: boolean
}

interface VariableRowsProps {
  noun: 'variable' | 'header'
  rows: VariableRow[]
  onChange(rows: VariableRow[]): void
}

export function savedRows(names: string[]): VariableRow[] {
  return names.map((name, id) => ({ id, name, value: '', isSaved: true }))
}

export function VariableRows({ noun, rows, onChange }: VariableRowsProps): ReactNode {
  const keyPlace = useKeyPlace()
  const change = (id: number, patch: Partial<VariableRow>): void =>
    onChange(rows.map((row) => (row.id === id ? { ...row, ...patch } : row)))
  const blank = { id: (rows.at(-1)?.id ?? 0) + 1, name: '', value: '', isSaved: false }
  return (
    <div className="field wide">
      <span>{noun === 'variable' ? 'Environment variables' : 'Headers'}</span>
      {rows.map(({ id, name, value, isSaved }, at) => (
        <div key={id} className="row mcp-variable">
          <input
            autoFocus={!isSaved}
            className="input mono"
            aria-label={`Name of ${noun} ${at + 1}`}
            placeholder={noun === 'variable' ? 'API_KEY' : 'Authorization'}
            spellCheck={false}
            disabled={isSaved}
            value={name}
            onChange={({ target }) => change(id, { name: target.value })}
          />
          <input
            className="input mono"
            aria-label={`Value of ${noun} ${at + 1}`}
            placeholder={isSaved ? 'Saved. Type to replace it' : 'A value, or ${A_VARIABLE}'}
            autoComplete="off"
            spellCheck={false}
            value={value}
            onChange={({ target }) => change(id, { value: target.value })}
          />
          <IconButton
            icon={X}
            label={`Remove ${noun} ${at + 1}`}
            onClick={() => onChange(rows.filter((row) => row.id !== id))}
          />
        </div>
      ))}
      <div className="row">
        <Button icon={Plus} onClick={() => onChange([...rows, blank])}>
          Add a {noun}
        </Button>
      </div>
      {rows.length > 0 && <p className="hint">A key or a token stays out of the config. {keyPlace}</p>}
    </div>
  )
}
