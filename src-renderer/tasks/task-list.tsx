import { isUnread } from '@shared/attention'
import type { Task } from '@shared/tasks'
import type { ReactNode } from 'react'
import { UNREAD } from '../attention/looks'
import { useAttentionOf } from '../attention/store'
import { Row, RowList, usePointing } from '../sessions/row-list'
import { Button } from '../ui/button'
import { Failed } from '../ui/feedback'
import { nameOf, taskLook } from './looks'
import { listOlderTasks, loadTasks, showTask, useTasks } from './store'
import { TaskMenu } from './task-menu'

export function TaskList(): ReactNode {
  const all = useTasks((state) => state.tasks)
  const since = usePointing((state) => state.since) ?? Infinity
  const hasOlder = useTasks((state) => state.hasOlder)
  const error = useTasks((state) => state.listError)
  const openId = useTasks((state) => state.openId)
  // The row of a task that was just delegated would push the sessions away from under the pointer.
  const tasks = all.filter((task) => !task.conversation_id || task.created_at < since || task.id === openId)
  if (tasks.length === 0 && !error) return null
  const waits = ({ status }: Task): number => Number(status === 'waiting')
  const footer = (
    <>
      {error && <Failed title="Tasks did not load" error={error} retry={loadTasks} />}
      {hasOlder && (
        <Button look="quiet" onClick={listOlderTasks}>
          Show older tasks
        </Button>
      )}
    </>
  )
  return (
    <RowList
      label="Tasks"
      items={tasks.toSorted((a, b) => waits(b) - waits(a))}
      openId={openId}
      footer={footer}
    >
      {(task, isTabStop) => (
        <TaskRow key={task.id} task={task} isOpen={task.id === openId} isTabStop={isTabStop} />
      )}
    </RowList>
  )
}

function TaskRow({
  task,
  isOpen,
  isTabStop,
}: {
  task: Task
  isOpen: boolean
  isTabStop: boolean
}): ReactNode {
  const { id, status, progress, process } = task
  const attention = useAttentionOf(id)
  const unread = attention !== undefined && isUnread(attention)
  const look = taskLook(task)
  const steps = progress.total > 0 && status !== 'completed' && `${progress.completed}/${progress.total}`
  return (
    <Row
      {...{ id, look, isOpen, isTabStop }}
      title={nameOf(task)}
      detail={[look.label, unread && UNREAD.label, steps, process].filter(Boolean).join(' · ')}
      hint={process}
      isUnread={unread}
      onOpen={() => showTask(id)}
    >
      <TaskMenu task={task} label={`Actions for ${nameOf(task)}`} tabIndex={isTabStop ? 0 : -1} />
    </Row>
  )
}
