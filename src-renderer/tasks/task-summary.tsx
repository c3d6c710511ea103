import type { TaskView } from '@shared/tasks'
import { Blocks, ChevronDown, ChevronRight, Play } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted } from '@shared/words'
import { call } from '../client/call'
import { useWorkspaceSettings } from '../settings/store'
import { Button } from '../ui/button'
import { Callout } from '../ui/feedback'
import { Menu, MenuChoice } from '../ui/menu'
import { useRequest } from '../ui/use-request'
import { EffortLine } from './effort'
import { loadTask, useTasks } from './store'
import { focusTaskStatus } from './task-header'

export function TaskSummary({ task }: { task: TaskView }): ReactNode {
  const { goal, status, elsewhere, unverified } = task
  const error = useTasks((state) => state.viewError)
  return (
    <>
      <div className="task-facts">
        <details className="advanced task-goal">
          <summary className="row hint">
            <ChevronRight /> Goal
          </summary>
          <p className="verbatim" dir="auto" tabIndex={0}>
            {goal}
          </p>
        </details>
        {task.process !== null && (
          <span
            className="task-process badge row"
            title="The task keeps this process as it was at its start."
          >
            <Blocks />
            <span className="offscreen">Process: </span>
            {task.process}
          </span>
        )}
        <EffortLine task={task} />
      </div>
      {error && (
        <Callout tone="bad" actions={<Button onClick={loadTask}>Try again</Button>}>
          This may be out of date. {error}
        </Callout>
      )}
      {elsewhere && (
        <Callout tone={status === 'waiting' ? 'warn' : 'info'}>
          {status === 'waiting'
            ? 'It waits for an answer in the Loom that runs it, such as a terminal. To answer here, cancel and resume it.'
            : 'Another Loom runs this task, such as one in a terminal.'}
        </Callout>
      )}
      {status === 'completed' && unverified.length > 0 && (
        <Callout tone="warn">
          {counted(unverified.length, 'subtask is', 'subtasks are')} unverified: {unverified.join(', ')}.
          Check that work yourself.
        </Callout>
      )}
      {(status === 'failed' || status === 'interrupted') && <Stopped task={task} />}
    </>
  )
}

function Stopped({ task }: { task: TaskView }): ReactNode {
  const models = useWorkspaceSettings()?.models ?? []
  const { run, pending, error } = useRequest<void>()
  function resume(model?: string): void {
    focusTaskStatus()
    run(() => call('tasks.resume', { task_id: task.id, model }).then(loadTask))
  }
  const actions = (
    <>
      <Button icon={Play} disabled={pending} onClick={() => resume()}>
        Resume
      </Button>
      {models.some(({ name }) => name !== task.model) && (
        <Menu
          trigger={
            <Button look="quiet" disabled={pending}>
              Resume with <ChevronDown />
            </Button>
          }
        >
          {models.map(({ name, settings }) => (
            <MenuChoice
              key={name}
              label={name}
              detail={settings.model}
              checked={name === task.model}
              onSelect={() => resume(name)}
            />
          ))}
        </Menu>
      )}
      <span className="hint">Finished subtasks do not run again.</span>
    </>
  )
  return (
    <>
      <Callout tone={task.status === 'failed' ? 'bad' : 'info'} actions={actions}>
        {task.reason}
      </Callout>
      {error && <Callout tone="bad">{error}</Callout>}
    </>
  )
}
