import { type Phase, splitNote } from '@shared/process-definition'
import { Fragment, type ReactNode } from 'react'
import { TIERS } from './tiers'

interface PhaseFactsProps {
  phase: Phase
  isStrict: boolean
}

/** What a phase settles, in place of fields whose edits would be refused or overruled. */
export function PhaseFacts({ phase, isStrict }: PhaseFactsProps): ReactNode {
  const facts = Object.entries({
    'Done when': phase.acceptance_criteria.trim(),
    After: isStrict && phase.depends_on.join(', '),
    Delivers: phase.deliverables.map((entry) => splitNote(entry).path).join('\n'),
    'Checked by': `${TIERS[phase.verification_tier - 1]?.label} (tier ${phase.verification_tier})`,
    Model: `Tier ${phase.model_tier}`,
  })
  return (
    <>
      <p className="section-label">Set by the process</p>
      <dl className="facts">
        {facts.map(
          ([label, text]) =>
            text && (
              <Fragment key={label}>
                <dt>{label}</dt>
                <dd dir="auto">{text}</dd>
              </Fragment>
            ),
        )}
        <PhaseMarks phase={phase} />
      </dl>
    </>
  )
}

/** Entries of a list of facts. */
export function PhaseMarks({
  phase,
}: {
  phase: Partial<Pick<Phase, 'is_critical_path' | 'is_synthesis'>>
}): ReactNode {
  return (
    <>
      {phase.is_critical_path && (
        <>
          <dt>Critical</dt>
          <dd>If it fails, nothing new starts and the task fails.</dd>
        </>
      )}
      {phase.is_synthesis && (
        <>
          <dt>Synthesis</dt>
          <dd>It waits for the other phases, and is given their results.</dd>
        </>
      )}
    </>
  )
}
