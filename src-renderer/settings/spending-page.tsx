import { limitInWords } from '@shared/context-words'
import type { ModelEntry, Settings, SpendingLimit } from '@shared/settings'
import { type ReactNode, type SubmitEvent, useState } from 'react'
import { Button } from '../ui/button'
import { Callout } from '../ui/feedback'
import { Field } from '../ui/fields'
import { useRequest } from '../ui/use-request'
import { ConfigProblems } from './config-problems'
import { readDollars } from './dollars'
import { priceInWords } from './models/model-abilities'
import { useFacts } from './models/use-facts'
import { updateSettings, useWorkspaceSettings } from './store'

const LIMITS = [
  { key: 'per_turn', label: 'For a turn' },
  { key: 'per_session', label: 'For a session' },
] as const

export function SpendingPage({ settings }: { settings: Settings }): ReactNode {
  const { spending_limit: saved, models, problem } = settings
  const [edits, setEdits] = useState<Partial<Record<keyof SpendingLimit, string>>>({})
  const saving = useRequest<boolean>()
  const limitHere = limitInWords(useWorkspaceSettings()?.spending_limit ?? saved)
  const typed = (key: keyof SpendingLimit): string => edits[key] ?? saved[key]?.toString() ?? ''

  function save(event: SubmitEvent): void {
    event.preventDefault()
    saving.run(async () => {
      await updateSettings({
        spending_limit: {
          per_turn: readLimit(typed('per_turn')),
          per_session: readLimit(typed('per_session')),
        },
      })
      setEdits({})
      return true
    })
  }

  return (
    <form className="modal-body stack" onSubmit={save}>
      <h3>Spending limit</h3>
      {problem && <ConfigProblems settings={settings} />}
      <p className="hint">
        In US dollars. Once a limit is reached, the turn stops before its next request, so the last request
        can go over it.
      </p>
      <div className="model-fields">
        {LIMITS.map(({ key, label }) => (
          <Field
            key={key}
            label={label}
            placeholder="No limit"
            value={typed(key)}
            onChange={(sum) => {
              setEdits({ ...edits, [key]: sum })
              saving.reset()
            }}
          />
        ))}
      </div>
      {saving.error && <Callout tone="bad">{saving.error}</Callout>}
      <div className="row">
        <Button type="submit" look="primary" disabled={problem !== null}>
          Save
        </Button>
        <span className="hint" role="status">
          {saving.value && !saving.error && 'Saved.'}
        </span>
      </div>
      {!saving.pending && limitHere !== limitInWords(saved) && (
        <p className="hint">In this workspace, its own config makes that {limitHere}.</p>
      )}
      {models.length > 0 && (
        <>
          <h3>Prices</h3>
          <ul className="boxed-list" aria-label="Prices">
            {models.map((model) => (
              <PriceRow key={model.name} model={model} />
            ))}
          </ul>
          <p className="hint">To give a price, edit the model under Models and open Advanced.</p>
        </>
      )}
    </form>
  )
}

function PriceRow({ model }: { model: ModelEntry }): ReactNode {
  const { facts, error } = useFacts(model)
  const price = facts?.price ?? model.settings.price
  const unknown = facts ? 'No price known, so the limit does not count it' : (error ?? 'Finding out…')
  return (
    <li>
      <p className="truncate">{model.name}</p>
      <p className="hint">{price ? priceInWords(price) : unknown}</p>
    </li>
  )
}

function readLimit(typed: string): number | undefined {
  const limit = readDollars(typed, 'A limit')
  if (limit === 0) throw new Error('A limit must be over 0. Leave it empty for none.')
  return limit
}
