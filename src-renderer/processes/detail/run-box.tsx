import type { ProcessDefinition } from '@shared/process-definition'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { openNewTask } from '../../tasks/new/new-task-form'
import { Button } from '../../ui/button'
import { Callout } from '../../ui/feedback'
import { TextField } from '../../ui/fields'
import { useKept } from '../../ui/kept'
import { commandKey } from '../../ui/keys'
import { useRequest } from '../../ui/use-request'
import { useShortcut } from '../../ui/use-shortcut'
import { runProcess } from '../active'

const RUN = commandKey('Enter')

export function RunBox({
  processRef,
  definition,
}: {
  processRef: string
  definition: ProcessDefinition
}): ReactNode {
  const [goal = '', keep] = useKept(sessionStorage, `process-goal:${processRef}`, z.string())
  const { run, pending, error } = useRequest<void>()
  const canRun = goal.trim() !== '' && !pending
  const example = definition.planner_examples[0]?.goal.trim()

  function start(): void {
    if (canRun) run(() => runProcess(processRef, goal).then(() => keep(undefined)))
  }
  useShortcut(RUN, start)

  function chooseMore(): void {
    openNewTask({ process: processRef, goal })
    keep(undefined)
  }

  return (
    <div className="run-box stack">
      <TextField
        label="Goal"
        placeholder={example ? `Such as: ${example}` : 'What should be true when you come back?'}
        value={goal}
        onChange={keep}
      />
      {error && <Callout tone="bad">{error}</Callout>}
      <div className="row">
        <p className="grow hint">Runs as a task. Loom asks before it replaces an earlier run’s files.</p>
        <Button look="quiet" title="Model, permissions, plan review and budget" onClick={chooseMore}>
          More choices…
        </Button>
        <Button look="primary" shortcut={RUN} disabled={!canRun} onClick={start}>
          Run
        </Button>
      </div>
    </div>
  )
}
