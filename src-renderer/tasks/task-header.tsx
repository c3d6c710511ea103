import { isUnderWay, type Task } from '@shared/tasks'
import { MessageSquare, Pause, Play, Square } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '../client/call'
import { openSession } from '../sessions/store'
import { Button, IconButton } from '../ui/button'
import { showError } from '../ui/errors'
import { StatusBadge } from '../ui/look'
import { busy, nameOf, PAUSED, taskLook } from './looks'
import { loadTask, loadTasks } from './store'
import { TaskMenu } from './task-menu'

const STATUS_ID = 'task-status'

/** For a button that is about to go, which would take the keyboard's place with it. */
export function focusTaskStatus(): void {
  document.getElementById(STATUS_ID)?.focus()
}

export function TaskHeader({ task }: { task: Task }): ReactNode {
  const { id: task_id, status, paused, progress, conversation_id } = task
  const [stopping, setStopping] = useState(false)

  async function command(name: 'pause' | 'resume' | 'cancel'): Promise<void> {
    if (name === 'cancel') {
      focusTaskStatus()
      setStopping(true)
    }
    try {
      await call(`tasks.${name}`, { task_id })
    } catch (error) {
      showError(error)
    }
    if (name === 'cancel') setStopping(false)
    loadTask()
    loadTasks()
  }

  return (
    <header className="row">
      <h1 className="truncate" title={nameOf(task)}>
        {nameOf(task)}
      </h1>
      <span id={STATUS_ID} tabIndex={-1} className="row task-status" role="status" aria-label="Task status">
        <StatusBadge look={stopping ? busy('Stopping') : taskLook(task)} />
        {paused && status === 'waiting' && <StatusBadge look={PAUSED} />}
        {progress.total > 0 && (
          <span className="hint">
            {progress.completed} of {progress.total} done
          </span>
        )}
      </span>
      <span className="grow" />
      {conversation_id !== null && (
        <IconButton
          icon={MessageSquare}
          label="Go to the session that started it"
          onClick={() => openSession(conversation_id)}
        />
      )}
      {isUnderWay(status) && (
        <>
          <Button
            icon={paused ? Play : Pause}
            disabled={stopping}
            onClick={() => command(paused ? 'resume' : 'pause')}
          >
            {paused ? 'Resume' : 'Pause'}
          </Button>
          <Button
            icon={Square}
            title="Stops it now. What is done stays, and you can resume it."
            disabled={stopping}
            onClick={() => command('cancel')}
          >
            Cancel
          </Button>
        </>
      )}
      <TaskMenu task={task} label="Actions for this task" />
    </header>
  )
}
