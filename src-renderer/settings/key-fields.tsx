import type { Output } from '@shared/contract'
import type { ModelEntry } from '@shared/settings'
import { type ReactNode, useEffect } from 'react'
import { call } from '../client/call'
import { useRequest } from '../ui/use-request'
import { useShortPath } from '../workspaces/store'
import { Field } from './field'
import type { ModelFields } from './model-fields'

interface KeyFieldsProps {
  fields: ModelFields
  saved: ModelEntry | undefined
  onChange(patch: Partial<ModelFields>): void
}

export function KeyFields({ fields, saved, onChange }: KeyFieldsProps): ReactNode {
  const { run, value, error } = useRequest<Output<'settings.key_storage'>>()
  useEffect(() => run(() => call('settings.key_storage', {})), [run])
  const shortPath = useShortPath()

  const destination =
    value?.storage === 'file'
      ? `Goes to a private file that only you can read: ${shortPath(value.location)}`
      : value && `Goes to the system keychain: ${value.location}`
  const keepsKey =
    (saved?.key === 'keychain' || saved?.key === 'file') &&
    fields.baseUrl.trim() === (saved.settings.base_url ?? '')
  const whenEmpty = fields.preset.needsKey ? 'Paste your key' : 'Local servers usually need none'

  return (
    <>
      <Field
        label="API key"
        type="password"
        placeholder={keepsKey ? 'Saved. Leave empty to keep it' : whenEmpty}
        hint={error ?? destination}
        value={fields.apiKey}
        onChange={(apiKey) => onChange({ apiKey })}
      />
      <Field
        label="Key variable"
        placeholder="Optional"
        hint="Or read the key from this environment variable."
        value={fields.keyVariable}
        onChange={(keyVariable) => onChange({ keyVariable })}
      />
    </>
  )
}
