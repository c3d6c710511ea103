import { BrowserWindow, Notification, powerSaveBlocker } from 'electron'
import type { Service } from '../service/service'
import { literalBody, type News, TaskWatch } from './task-watch'

/** Keeps the computer awake while a task works, and calls the user back to it. */
export function attendTasks(service: Service, showTask: (id: string) => void): void {
  const watch = new TaskWatch()
  // One that nothing refers to is collected, and its click is lost.
  const shown = new Map<string, Notification>()
  let blocker: number | undefined

  function stayAwake(): void {
    if (watch.keepsAwake) blocker ??= powerSaveBlocker.start('prevent-app-suspension')
    else if (blocker !== undefined) {
      powerSaveBlocker.stop(blocker)
      blocker = undefined
    }
  }

  function tell({ taskId, note }: News): void {
    shown.get(taskId)?.close()
    shown.delete(taskId)
    if (!note || !Notification.isSupported()) return
    const notification = new Notification({ ...note, body: literalBody(note.body, process.platform) })
    notification.on('click', () => showTask(taskId))
    shown.set(taskId, notification)
    notification.show()
  }

  service.subscribe((event) => {
    const news = watch.take(event, () => BrowserWindow.getFocusedWindow() !== null)
    stayAwake()
    if (news) tell(news)
  })
}
