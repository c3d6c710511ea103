import { NO_PROCESS } from '@shared/process-command'
import { Blocks, ChevronDown } from 'lucide-react'
import type { ReactNode } from 'react'
import { refOf, useActiveProcess } from '../../processes/active'
import { ProcessProblem } from '../../processes/badge'
import { CHOSEN_BY, ProcessChoices } from '../../processes/badge-choices'
import { Button } from '../../ui/button'
import { Callout } from '../../ui/feedback'
import { Menu } from '../../ui/menu'

interface ProcessFieldProps {
  /** Undefined leaves it to the active process. */
  chosen: string | undefined
  onChoose(ref: string | undefined): void
}

export function ProcessField({ chosen, onChoose }: ProcessFieldProps): ReactNode {
  const active = useActiveProcess((state) => state.active)
  const usual = (active && refOf(active)) ?? NO_PROCESS
  const ref = chosen ?? usual
  const followed = ref === usual ? active : null
  const name = ref === NO_PROCESS ? null : (followed?.name ?? ref)
  const why = followed
    ? followed.chosen_by && name && CHOSEN_BY[followed.chosen_by]
    : chosen && 'For this task alone'
  const trigger = (
    <Button className="process-badge" icon={Blocks} aria-label={`Process: ${name ?? 'none'}`}>
      <span className="truncate">{name ?? 'None'}</span>
      <ChevronDown />
    </Button>
  )
  return (
    <div className="field">
      <span>Process</span>
      <div className="row">
        <Menu trigger={trigger} heading="For this task">
          <ProcessChoices chosen={ref} onChoose={(next) => onChoose(next === usual ? undefined : next)} />
        </Menu>
        <span className="hint">{why || 'A process brings its own phases, deliverables and checks.'}</span>
      </div>
      {followed && followed.warnings.length > 0 && (
        <Callout tone="warn">{followed.warnings.join('\n')}</Callout>
      )}
      {followed && <ProcessProblem />}
    </div>
  )
}
