import type { ModelEntry } from '@shared/settings'
import type { ReactNode } from 'react'
import { Field } from '../../ui/fields'
import { useKeyPlace } from '../use-key-place'
import type { ModelFields } from './model-fields'

interface KeyFieldsProps {
  fields: ModelFields
  saved: ModelEntry | undefined
  onChange(patch: Partial<ModelFields>): void
}

export function KeyFields({ fields, saved, onChange }: KeyFieldsProps): ReactNode {
  const keyPlace = useKeyPlace()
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
        hint={keyPlace}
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
