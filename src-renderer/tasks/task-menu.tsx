import { isUnderWay, type Task } from '@shared/tasks'
import { Ellipsis, FileDown, ScrollText, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '../client/call'
import { ask } from '../sessions/actions'
import { ActionDialog } from '../ui/action-dialog'
import { IconButton } from '../ui/button'
import { showError } from '../ui/errors'
import { Menu, MenuAction, MenuSeparator } from '../ui/menu'
import { showNews } from '../ui/news'
import { saveFile } from '../ui/save-file'
import { nameOf } from './looks'
import { forgetTask } from './store'

export function TaskMenu({
  task,
  label,
  tabIndex,
}: {
  task: Task
  label: string
  tabIndex?: number
}): ReactNode {
  const [deleting, setDeleting] = useState(false)
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={label} title="Actions" tabIndex={tabIndex} />}>
        <MenuAction icon={ScrollText} onSelect={() => audit(task).catch(showError)}>
          Audit…
        </MenuAction>
        <MenuAction icon={FileDown} onSelect={() => exportTask(task).catch(showError)}>
          Export as YAML
        </MenuAction>
        {/* One that was delegated goes with its conversation. */}
        {task.conversation_id === null && (
          <>
            <MenuSeparator />
            <MenuAction icon={Trash2} onSelect={() => setDeleting(true)}>
              Delete…
            </MenuAction>
          </>
        )}
      </Menu>
      {deleting && (
        <ActionDialog
          title="Delete this task?"
          verb={isUnderWay(task.status) ? 'Stop and delete' : 'Delete'}
          look="danger"
          action={() => deleteTask(task)}
          onClose={() => setDeleting(false)}
        >
          <h3 className="verbatim">{nameOf(task)}</h3>
          <p>
            It goes for good, with its plan, transcripts and report. Your files stay as they are, and its
            changes to them can no longer be undone.
          </p>
        </ActionDialog>
      )}
    </>
  )
}

async function audit({ id }: Task): Promise<void> {
  ask({ type: 'audit', session: (await call('sessions.get', { session_id: id })).session })
}

async function exportTask({ id }: Task): Promise<void> {
  saveFile(`task-${id}.yaml`, (await call('tasks.export', { task_id: id })).yaml)
}

async function deleteTask(task: Task): Promise<void> {
  if (isUnderWay(task.status)) await call('tasks.cancel', { task_id: task.id })
  await call('sessions.delete', { session_id: task.id })
  forgetTask(task.id)
  showNews(`Deleted “${nameOf(task)}”.`)
}
