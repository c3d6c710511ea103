import { type ModelEntry, Role } from '@shared/settings'
import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { ChoiceField, Field } from '../../ui/fields'
import type { ModelFields } from './model-fields'
import { THINKING_LEVELS } from './thinking-levels'

const NOT_SET = { label: 'Not set', value: undefined }
const TIERS = [
  NOT_SET,
  { label: '1 small', value: 1 },
  { label: '2 medium', value: 2 },
  { label: '3 large', value: 3 },
] as const
const YES_OR_NO = [
  { label: 'Automatic', value: undefined },
  { label: 'Yes', value: true },
  { label: 'No', value: false },
]
const PRICES = [
  { key: 'input', label: 'Input price' },
  { key: 'output', label: 'Output price' },
  { key: 'cache_read', label: 'Cache read', placeholder: 'As input' },
  { key: 'cache_write', label: 'Cache write', placeholder: 'As input' },
] as const
const ADVANCED_KEYS = ['tier', 'roles', 'thinking', 'context_window', 'vision', 'tools', 'price'] as const

interface FieldsProps {
  fields: ModelFields
  onChange(patch: Partial<ModelFields>): void
}

/** Starts unfolded for a model that has any of these set. */
export function AdvancedFields({ fields, saved, onChange }: FieldsProps & { saved?: ModelEntry }): ReactNode {
  const { provider } = fields.preset
  const isBuiltin = provider === 'builtin'
  return (
    <details className="advanced wide" open={ADVANCED_KEYS.some((key) => saved?.settings[key] !== undefined)}>
      <summary className="row">
        <ChevronRight /> Advanced <span className="hint">Tier, roles, thinking, context and more</span>
      </summary>
      <div className="model-fields">
        <ChoiceField
          half
          label="Tier"
          hint="Decides between models that share a role. Loom never guesses it."
          options={TIERS}
          chosen={fields.tier}
          onChoose={(tier) => onChange({ tier })}
        />
        <ChoiceField
          half
          label="Thinking"
          hint="Holds unless a session has its own choice."
          options={[NOT_SET, ...THINKING_LEVELS]}
          chosen={fields.thinking}
          onChoose={(thinking) => onChange({ thinking })}
        />
        <Roles fields={fields} onChange={onChange} />
        {!isBuiltin && <h4 className="wide">Where the server does not say</h4>}
        <div className="wide">
          <Field
            label="Context window"
            placeholder="In tokens, such as 32768"
            hint={
              isBuiltin || provider === 'ollama'
                ? 'The model is loaded with this much, up to its own length. More takes more memory.'
                : 'If the server gives a size too, the smaller one counts.'
            }
            value={fields.contextWindow}
            onChange={(contextWindow) => onChange({ contextWindow })}
          />
        </div>
        {!isBuiltin && <ServerFacts fields={fields} onChange={onChange} />}
      </div>
    </details>
  )
}

function Roles({ fields: { roles = Role.options }, onChange }: FieldsProps): ReactNode {
  function toggle(role: Role): void {
    const chosen = Role.options.filter((other) => roles.includes(other) !== (other === role))
    onChange({ roles: chosen.length === Role.options.length ? undefined : chosen })
  }

  return (
    <div className="field wide" role="group" aria-label="Roles">
      <span>Roles</span>
      <div className="role-choices row">
        {Role.options.map((role) => (
          <label key={role} className="row">
            <input type="checkbox" checked={roles.includes(role)} onChange={() => toggle(role)} />
            {role}
          </label>
        ))}
      </div>
      <p className="hint">
        One model alone serves all. The extractor writes the summaries of long conversations: untick it to
        leave those to another model. The other roles act in tasks.
      </p>
    </div>
  )
}

function ServerFacts({ fields, onChange }: FieldsProps): ReactNode {
  return (
    <>
      <ChoiceField
        half
        label="Vision"
        hint="Without it, the model gets a note in place of an image."
        options={YES_OR_NO}
        chosen={fields.vision}
        onChoose={(vision) => onChange({ vision })}
      />
      <ChoiceField
        half
        label="Tools"
        hint="Without them, the model writes its calls as text."
        options={YES_OR_NO}
        chosen={fields.tools}
        onChoose={(tools) => onChange({ tools })}
      />
      <div className="field wide">
        <div className="price-fields">
          {PRICES.map(({ key, ...words }) => (
            <Field
              key={key}
              {...words}
              value={fields.price[key] ?? ''}
              onChange={(sum) => onChange({ price: { ...fields.price, [key]: sum } })}
            />
          ))}
        </div>
        <p className="hint">In US dollars for a million tokens. Yours replace any that Loom knows.</p>
      </div>
    </>
  )
}
