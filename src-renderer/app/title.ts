import { countNeedingUser, useAttention } from '../attention/store'
import { useConversation } from '../conversation/store'
import { useProcesses } from '../processes/store'
import { NEW_TASK, useTasks } from '../tasks/store'
import { folderName } from '../ui/format'
import { useWorkspaces } from '../workspaces/store'

const LONGEST_SUBJECT = 80

/** The title bar, a browser's tab and the system's list of windows all show it. */
export function followTitle(): void {
  for (const store of [useAttention, useWorkspaces, useConversation, useTasks, useProcesses])
    store.subscribe(update)
}

function update(): void {
  const { current } = useWorkspaces.getState()
  const words = subject().slice(0, LONGEST_SUBJECT).replace(/\s+/g, ' ').trim()
  const waiting = countNeedingUser(useAttention.getState())
  const place = current ? `${words} — ${folderName(current.path)} — Loom` : 'Loom'
  const title = waiting > 0 ? `(${waiting}) ${place}` : place
  if (document.title !== title) document.title = title
}

function subject(): string {
  const { page } = useProcesses.getState()
  if (page)
    return 'name' in page ? (page.name ?? 'New process') : page.type === 'skills' ? 'Skills' : 'Processes'
  const { openId, view } = useTasks.getState()
  if (openId !== null) return openId === NEW_TASK ? 'New task' : (view?.goal.trimStart() ?? 'Task')
  return useConversation.getState().view?.session.title || 'New session'
}
