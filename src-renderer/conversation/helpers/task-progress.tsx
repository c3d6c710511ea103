import type { ToolResult } from '@shared/messages'
import type { Subtask } from '@shared/tasks'
import { ArrowRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted } from '@shared/words'
import { subtaskLook, taskLook } from '../../tasks/looks'
import { ReportText } from '../../tasks/report-text'
import { openTask } from '../../tasks/store'
import { Button } from '../../ui/button'
import { Callout, Loading } from '../../ui/feedback'
import { LookIcon, StatusBadge } from '../../ui/look'
import { useChild } from './use-child'
import { useTask } from './use-task'
import './helpers.css'

/** The task as it is now, since it may have been resumed after its call ended. */
export function TaskProgress({ taskId }: { taskId: string }): ReactNode {
  const { task, error } = useTask(taskId)
  if (error) return <Callout tone="bad">{error}</Callout>
  if (!task) return <Loading>Loading the task…</Loading>
  const { report, subtasks, progress } = task
  return (
    <>
      {report !== null && <Report text={report} />}
      {report === null && subtasks.length > 0 && (
        <ul className="card-scroll card-prose subtask-lines" aria-label="Subtasks">
          {subtasks.map((subtask) => (
            <SubtaskLine key={subtask.id} subtask={subtask} />
          ))}
        </ul>
      )}
      <footer className="task-card-footer row">
        <StatusBadge look={taskLook(task)} />
        <span className="grow truncate hint">
          {progress.total > 0 && `${progress.completed} of ${counted(progress.total, 'subtask')} done`}
        </span>
        <Button look="quiet" icon={ArrowRight} onClick={() => openTask(taskId)}>
          Open the task
        </Button>
      </footer>
    </>
  )
}

export function TaskReport({ result: { call_id, text } }: { result: ToolResult }): ReactNode {
  const taskId = useChild(call_id)
  if (taskId === undefined) return <Loading>Loading the task…</Loading>
  return taskId === null ? <Report text={text} /> : <TaskProgress taskId={taskId} />
}

function Report({ text }: { text: string }): ReactNode {
  return (
    <div className="card-scroll card-prose soft-prose">
      <ReportText report={text} />
    </div>
  )
}

function SubtaskLine({ subtask }: { subtask: Subtask }): ReactNode {
  const look = subtaskLook(subtask)
  return (
    <li className="row">
      <LookIcon look={look} />
      <span className="subtask-id truncate">{subtask.id}</span>
      <span className="grow truncate hint" title={subtask.description}>
        {subtask.description}
      </span>
      <span className="card-state">{look.label}</span>
    </li>
  )
}
