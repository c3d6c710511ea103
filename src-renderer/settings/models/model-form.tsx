import type { Input } from '@shared/contract'
import type { ModelEntry, ModelTest } from '@shared/settings'
import { type ReactNode, type SubmitEvent, useState } from 'react'
import { call } from '../../client/call'
import { Button } from '../../ui/button'
import { Callout } from '../../ui/feedback'
import { ChoiceField, Field } from '../../ui/fields'
import { useRequest } from '../../ui/use-request'
import { openSettings, saveModel } from '../store'
import { AdvancedFields } from './advanced-fields'
import { KeyFields } from './key-fields'
import { blankFields, fieldsOf, type ModelFields, nameOf, toSettings } from './model-fields'
import { ModelIdField } from './model-id-field'
import { ANTHROPIC, PRESETS } from './presets'
import { TestReport } from './test-report'

const APIS = [
  { label: 'Automatic', value: undefined },
  { label: 'Chat Completions', value: 'chat' },
  { label: 'Responses', value: 'responses' },
] as const
const PROVIDERS = PRESETS.map((value) => ({ label: value.label, value }))

export function ModelForm({ saved, models }: { saved?: ModelEntry; models: ModelEntry[] }): ReactNode {
  const [fields, setFields] = useState(() => (saved ? fieldsOf(saved) : blankFields(ANTHROPIC)))
  const discovery = useRequest<{ models: string[] }>()
  const test = useRequest<ModelTest>()
  const saving = useRequest<void>()
  const name = nameOf(fields)
  const isTaken = !saved && models.some((model) => model.name === name)
  const hasModel = fields.model.trim() !== ''

  function change(patch: Partial<ModelFields>): void {
    setFields({ ...fields, ...patch })
    saving.reset()
    if (patch.name === undefined || patch.preset) test.reset()
    if (patch.baseUrl !== undefined) discovery.reset()
  }

  /** Async, so that a complaint about a field is shown like any refusal. */
  async function draft(): Promise<Input<'models.test'>> {
    const settings = toSettings(fields, saved?.settings)
    return { name: saved?.name, settings, api_key: fields.apiKey.trim() || undefined }
  }

  async function discover(): Promise<{ models: string[] }> {
    const {
      settings: { model: _model, ...server },
      ...rest
    } = await draft()
    return call('models.discover', { ...rest, settings: server })
  }

  function save(event: SubmitEvent): void {
    event.preventDefault()
    saving.run(async () => {
      await saveModel({ ...(await draft()), name })
      openSettings()
    })
  }

  return (
    <form className="settings-page" onSubmit={save}>
      <div className="modal-body model-fields">
        <h3 className="wide truncate">{saved ? `Edit ${saved.name}` : 'Add a model'}</h3>
        {!saved && (
          <ChoiceField
            label="Provider"
            options={PROVIDERS}
            chosen={fields.preset}
            onChoose={(preset) => change(blankFields(preset))}
          />
        )}
        {fields.preset.provider === 'builtin' ? (
          <div className="wide">
            <Field
              label="Model file"
              hint="The path of a GGUF file, or hf:owner/repo/file.gguf. Loom runs it on this computer."
              value={fields.model}
              onChange={(model) => change({ model })}
            />
          </div>
        ) : (
          <>
            <div className="wide">
              <Field
                label="Server URL"
                placeholder={
                  fields.preset.defaultUrl ??
                  'Any server with an OpenAI-compatible API, usually ending in /v1'
                }
                value={fields.baseUrl}
                onChange={(baseUrl) => change({ baseUrl })}
              />
            </div>
            <KeyFields fields={fields} saved={saved} onChange={change} />
            <ModelIdField
              value={fields.model}
              onChange={(model) => change({ model })}
              discovery={discovery}
              onDiscover={() => discovery.run(discover)}
            />
          </>
        )}
        <Field
          label="Name"
          placeholder={name || 'The model ID, unless you give one'}
          disabled={saved !== undefined}
          value={fields.name}
          onChange={(name) => change({ name })}
        />
        {fields.preset.provider === 'openai' && (
          <ChoiceField label="API" options={APIS} chosen={fields.api} onChoose={(api) => change({ api })} />
        )}
        <AdvancedFields fields={fields} saved={saved} onChange={change} />
      </div>
      <footer className="model-form-footer stack">
        <TestReport test={test} />
        {isTaken && !saving.pending && (
          <Callout tone="warn">There is already a model named {name}. Give this one another name.</Callout>
        )}
        {saving.error && <Callout tone="bad">{saving.error}</Callout>}
        <div className="row">
          <Button
            disabled={!hasModel}
            onClick={() => test.run(async () => call('models.test', await draft()))}
          >
            Test
          </Button>
          <span className="grow" />
          <Button onClick={() => openSettings()}>Cancel</Button>
          <Button type="submit" look="primary" disabled={!hasModel || isTaken || saving.pending}>
            Save
          </Button>
        </div>
      </footer>
    </form>
  )
}
