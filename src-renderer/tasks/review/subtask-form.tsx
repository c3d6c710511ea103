import type { Phase } from '@shared/process-definition'
import { Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../../ui/button'
import { ChoiceField, Field, TextField } from '../../ui/fields'
import { PhaseFacts } from '../phase-facts'
import { TIERS } from '../tiers'
import type { DraftSubtask } from './plan-draft'

const MODEL_TIERS = [
  { value: null, label: 'The task’s' },
  ...[1, 2, 3].map((value) => ({ value, label: `Tier ${value}` })),
]

interface SubtaskFormProps {
  subtask: DraftSubtask
  /** The phase with its id, whose settings it takes on. */
  phase: Phase | undefined
  isStrict: boolean
  others: DraftSubtask[]
  onChange(patch: Partial<DraftSubtask>): void
  onRemove(): void
}

export function SubtaskForm({
  subtask,
  phase,
  isStrict,
  others,
  onChange,
  onRemove,
}: SubtaskFormProps): ReactNode {
  const { after, verification_tier: tier } = subtask

  function toggle(key: string): void {
    onChange({ after: after.includes(key) ? after.filter((other) => other !== key) : [...after, key] })
  }

  return (
    <section className="task-detail stack" aria-label="Subtask">
      {isStrict ? (
        <h2>{subtask.id}</h2>
      ) : (
        <Field
          label="Id"
          value={subtask.id}
          onChange={(id) => onChange({ id })}
          action={
            <Button icon={Trash2} onClick={onRemove}>
              Remove
            </Button>
          }
        />
      )}
      <TextField
        label="Description"
        value={subtask.description}
        onChange={(description) => onChange({ description })}
      />
      {!phase?.acceptance_criteria.trim() && (
        <TextField
          label="Acceptance criteria"
          value={subtask.acceptance_criteria}
          onChange={(acceptance_criteria) => onChange({ acceptance_criteria })}
        />
      )}
      {!isStrict && others.length > 0 && (
        <div className="field" role="group" aria-label="Starts after">
          <span>Starts after</span>
          <div className="dependencies">
            {others.map(({ key, id }) => (
              <label key={key} className="row" title={id}>
                <input type="checkbox" checked={after.includes(key)} onChange={() => toggle(key)} />
                <span className="truncate">{id}</span>
              </label>
            ))}
          </div>
        </div>
      )}
      {!phase?.deliverables.length && (
        <TextField
          label="Expected files"
          hint="One a line. Each must exist, and not be empty, when the subtask ends."
          spellCheck={false}
          value={subtask.files}
          onChange={(files) => onChange({ files })}
        />
      )}
      {phase ? (
        <PhaseFacts phase={phase} isStrict={isStrict} />
      ) : (
        <>
          <ChoiceField
            label="Verified by"
            options={TIERS}
            chosen={tier}
            hint={TIERS[tier - 1]?.hint}
            onChoose={(verification_tier) => onChange({ verification_tier })}
          />
          <ChoiceField
            label="Model"
            options={MODEL_TIERS}
            chosen={subtask.model_tier}
            onChoose={(model_tier) => onChange({ model_tier })}
          />
        </>
      )}
    </section>
  )
}
