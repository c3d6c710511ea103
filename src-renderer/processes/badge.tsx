import { NO_PROCESS } from '@shared/process-command'
import { counted } from '@shared/words'
import { Blocks, BookOpen, CircleAlert, LayoutGrid, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button, IconButton } from '../ui/button'
import { Callout } from '../ui/feedback'
import { Menu, MenuAction, MenuSeparator } from '../ui/menu'
import { refOf, refreshActiveProcess, useActiveProcess } from './active'
import { CHOSEN_BY, ProcessChoices, switchProcess } from './badge-choices'
import { openProcesses } from './store'
import './badge.css'

export function ProcessBadge(): ReactNode {
  const active = useActiveProcess((state) => state.active)
  const error = useActiveProcess((state) => state.error)
  if (error !== null)
    return (
      <IconButton
        icon={CircleAlert}
        label="The process is not known. Ask again"
        title={error}
        onClick={refreshActiveProcess}
      />
    )
  if (!active) return null
  const { name, chosen_by, source, warnings, problem } = active
  const ref = refOf(active)
  const warned = warnings.length > 0 ? counted(warnings.length, 'warning') : undefined
  const trigger = (
    <Button
      look="quiet"
      className="process-badge"
      data-active={name !== null}
      aria-label={`Process: ${name ?? 'none'}`}
      title={problem ?? warned ?? (active.description || 'Choose a process')}
    >
      {problem === null ? <Blocks /> : <CircleAlert className="bad" />}
      <span className="truncate">{name ?? 'Process'}</span>
      {warned && <TriangleAlert className="warn" />}
    </Button>
  )
  return (
    <Menu
      trigger={trigger}
      heading={name !== null && chosen_by ? CHOSEN_BY[chosen_by] : 'Process for this folder'}
    >
      {ref !== null && source && (
        <MenuAction
          icon={warned ? TriangleAlert : BookOpen}
          detail={warned && `Read its ${warned}`}
          onSelect={() => openProcesses(ref)}
        >
          {`Open ${name}`}
        </MenuAction>
      )}
      <MenuAction icon={LayoutGrid} onSelect={() => openProcesses()}>
        Browse processes
      </MenuAction>
      <MenuSeparator />
      <ProcessChoices chosen={ref ?? NO_PROCESS} onChoose={switchProcess} />
    </Menu>
  )
}

/** An active process that cannot be used stops every turn, so this shows before a message is typed. */
export function ProcessProblem(): ReactNode {
  const problem = useActiveProcess((state) => state.active?.problem)
  if (!problem) return null
  const actions = (
    <>
      <Button onClick={() => switchProcess(NO_PROCESS)}>Go on without a process</Button>
      <Button onClick={() => openProcesses()}>Browse processes</Button>
      <Button look="quiet" onClick={refreshActiveProcess}>
        Check again
      </Button>
    </>
  )
  return (
    <div className="process-problem">
      <Callout tone="warn" actions={actions}>
        {problem}
      </Callout>
    </div>
  )
}
