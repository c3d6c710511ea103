import type { Phase, ProcessDefinition } from '@shared/process-definition'
import { counted } from '@shared/words'
import { FileText, MessageSquareText } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { marksOf, PlanGraph } from '../../tasks/graph/plan-graph'
import { TIERS } from '../../tasks/tiers'
import { StatusBadge } from '../../ui/look'
import { unwrapped } from '../words'
import { Fact, Section } from './section'

const MODES: Record<ProcessDefinition['phase_mode'], string> = {
  strict: 'Strict: a run has each of these phases, in this order.',
  guided: 'Guided: they are the planner’s blueprint, which it fits to the goal.',
  suggestive: 'Suggestive: they are only a hint to the planner.',
}
const MODEL_SIZES = ['Small', 'Medium', 'Large']

export function PhaseGraph({
  definition: { phases, phase_mode },
}: {
  definition: ProcessDefinition
}): ReactNode {
  const [picked, pick] = useState<string>()
  const selected = phases.find(({ id }) => id === picked) ?? phases[0]
  if (!selected) {
    return (
      <Section title="Phases">
        <p className="soft">None. The planner makes a plan for each goal.</p>
      </Section>
    )
  }
  const nodes = phases.map((phase) => {
    const files = phase.deliverables.length
    const look =
      files > 0
        ? { icon: FileText, label: counted(files, 'file') }
        : { icon: MessageSquareText, label: 'No file' }
    return { ...phase, name: phase.id, look }
  })
  return (
    <Section title="Phases" hint={MODES[phase_mode]}>
      <div className="phase-split">
        <div>
          <PlanGraph label="Phases" nodes={nodes} selected={selected.id} onSelect={pick} inPage />
        </div>
        <div role="group" aria-label={`Phase ${selected.id}`}>
          <PhaseFacts phase={selected} />
        </div>
      </div>
    </Section>
  )
}

/** All of them at once, to be read through. */
export function PhaseList({
  definition: { phases, phase_mode },
}: {
  definition: ProcessDefinition
}): ReactNode {
  if (phases.length === 0) return null
  return (
    <Section title="Phases" hint={MODES[phase_mode]}>
      <ol className="boxed-list">
        {phases.map((phase) => (
          <li key={phase.id}>
            <PhaseFacts phase={phase} />
          </li>
        ))}
      </ol>
    </Section>
  )
}

function PhaseFacts({ phase }: { phase: Phase }): ReactNode {
  const tier = TIERS.find(({ value }) => value === phase.verification_tier)
  const after = phase.is_synthesis
    ? 'The other phases. It is given their results.'
    : phase.depends_on.join(', ')
  return (
    <div className="phase stack">
      <div className="row">
        <h3 className="grow verbatim">{phase.id}</h3>
        {marksOf(phase).map((look) => (
          <StatusBadge key={look.label} look={look} />
        ))}
      </div>
      <dl className="facts">
        <Fact name="Does" text={unwrapped(phase.description)} />
        <Fact name="Passes if" text={unwrapped(phase.acceptance_criteria)} />
        <Fact name="Leaves" text={phase.deliverables.join('\n')} />
        <Fact name="After" text={after} />
        <Fact name="Model" text={MODEL_SIZES[phase.model_tier - 1]} />
        <Fact name="Verified by" text={tier?.label} />
        <Fact
          name="If it fails"
          text={phase.is_critical_path ? 'The task fails.' : 'What depends on it is skipped.'}
        />
      </dl>
    </div>
  )
}
