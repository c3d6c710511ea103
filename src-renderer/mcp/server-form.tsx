import type { McpSettings } from '@shared/mcp-settings'
import { type ReactNode, type SubmitEvent, useState } from 'react'
import { call } from '../client/call'
import { ChoiceField, Field } from '../ui/fields'
import { useRequest } from '../ui/use-request'
import { FormFooter } from './form-footer'
import { showSaved, showView } from './store'
import { savedRows, type VariableRow, VariableRows } from './variable-rows'

const TYPES = [
  { label: 'Command', value: 'stdio' },
  { label: 'HTTP', value: 'http' },
  { label: 'SSE', value: 'sse' },
] as const

export function ServerForm({ saved, heading }: { saved?: McpSettings; heading?: ReactNode }): ReactNode {
  const [fields, setFields] = useState({
    name: saved?.name ?? '',
    type: saved?.type ?? 'stdio',
    target: saved?.target ?? '',
    cwd: saved?.cwd ?? '',
    timeout: String(saved?.timeout ?? ''),
  })
  const [rows, setRows] = useState<VariableRow[]>(() => savedRows(saved?.variables ?? []))
  const saving = useRequest<void>()
  const { type, target } = fields
  const name = fields.name.trim()
  const isCommand = type === 'stdio'

  function change(patch: Partial<typeof fields>): void {
    setFields({ ...fields, ...patch })
    saving.reset()
  }

  function save(event: SubmitEvent): void {
    event.preventDefault()
    saving.run(async () => {
      const timeout = fields.timeout.trim() === '' ? undefined : Number(fields.timeout)
      if (timeout !== undefined && !(timeout > 0))
        throw new Error('The time limit is a number of seconds, such as 120.')
      if (rows.some((row) => row.name.trim() === '' && row.value !== ''))
        throw new Error('Give each value a name.')
      const variables = rows
        .filter((row) => row.name.trim() !== '')
        .map(({ name, value, isSaved }) => ({
          name,
          value: isSaved && value === '' ? undefined : value.trim(),
        }))
      const cwd = (isCommand && fields.cwd.trim()) || undefined
      await call('mcp_settings.save', {
        name,
        type,
        target,
        cwd,
        timeout,
        variables,
        replace: saved !== undefined,
      })
      await showSaved([name])
    })
  }

  return (
    <form className="settings-page" onSubmit={save}>
      <div className="modal-body model-fields">
        {heading && <div className="wide">{heading}</div>}
        <Field
          label="Name"
          placeholder="notes"
          disabled={saved !== undefined}
          value={fields.name}
          onChange={(name) => change({ name })}
        />
        <ChoiceField
          half
          label="Reached by"
          options={TYPES}
          chosen={type}
          onChoose={(type) => change({ type })}
        />
        <div className="wide">
          <Field
            label={isCommand ? 'Command line' : 'Address'}
            placeholder={isCommand ? 'npx -y some-server --option "a value"' : 'https://example.com/mcp'}
            hint={isCommand ? undefined : 'If it wants you to sign in, Loom offers that next.'}
            value={target}
            onChange={(target) => change({ target })}
          />
        </div>
        <VariableRows noun={isCommand ? 'variable' : 'header'} rows={rows} onChange={setRows} />
        {isCommand && (
          <Field
            label="Starts in"
            placeholder="Your home folder"
            hint="A dot stands for the workspace."
            value={fields.cwd}
            onChange={(cwd) => change({ cwd })}
          />
        )}
        <Field
          label="Time limit in seconds"
          placeholder="120"
          hint="For a call that reports no progress."
          value={fields.timeout}
          onChange={(timeout) => change({ timeout })}
        />
      </div>
      <FormFooter
        action={saved ? 'Save' : 'Add'}
        isReady={name !== '' && target.trim() !== '' && !saving.pending}
        runs={isCommand}
        error={saving.error}
        onCancel={() => showView(saved && { type: 'server', name })}
      />
    </form>
  )
}
