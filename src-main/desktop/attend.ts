import { app, BrowserWindow, Notification, powerSaveBlocker } from 'electron'
import { movesAttention, needsUser } from '@shared/activity'
import type { EngineThread } from './engine-thread'
import { report } from './report'
import { literalBody, type News, Watch } from './watch'

/** An end that the user is looking at is unread for a moment, which must not show. */
const BADGE_DELAY_MS = 400

/** Keeps the computer awake while a task works, and calls the user back to what needs them. */
export function attend(engine: EngineThread, show: (id: string) => void): void {
  const watch = new Watch()
  const recount = keepBadge(engine)
  // One that nothing refers to is collected, and its click is lost.
  const shown = new Map<string, Notification>()
  /** No event says that a background command has its answer, so its call lasts until the user is back. */
  const asking = new Set<string>()
  let blocker: number | undefined

  function stayAwake(): void {
    if (watch.keepsAwake) blocker ??= powerSaveBlocker.start('prevent-app-suspension')
    else if (blocker !== undefined) {
      powerSaveBlocker.stop(blocker)
      blocker = undefined
    }
  }

  function tell({ id, note }: News): void {
    shown.get(id)?.close()
    shown.delete(id)
    asking.delete(id)
    if (!note || !Notification.isSupported()) return
    const notification = new Notification({ ...note, body: literalBody(note.body, process.platform) })
    notification.on('click', () => show(id))
    shown.set(id, notification)
    notification.show()
  }

  engine.subscribe((events) => {
    for (const event of events) {
      const news = watch.take(event, () => BrowserWindow.getFocusedWindow() !== null)
      stayAwake()
      if (news) tell(news)
      if (news && event.type === 'jobs') asking.add(news.id)
      if (movesAttention(event)) recount()
    }
  })
  app.on('browser-window-focus', () => asking.forEach((id) => tell({ id, note: null })))
  // A click could no longer lead anywhere.
  app.once('will-quit', () => shown.forEach((notification) => notification.close()))
}

/** Shows on the app's icon how many wait or are unread. Gives the function that counts again. */
function keepBadge(engine: EngineThread): () => void {
  let timer: NodeJS.Timeout | undefined
  let isQuitting = false

  function count(): void {
    timer = undefined
    if (isQuitting) return
    engine
      .call('attention.list', {})
      .then(({ items }) => app.setBadgeCount(items.filter(needsUser).length), report)
  }

  function recount(): void {
    timer ??= setTimeout(count, BADGE_DELAY_MS)
  }

  app.once('will-quit', () => (isQuitting = true))
  void Promise.all([engine.started, app.whenReady()]).then(() => {
    // Another Loom may have changed what is unread. On Windows the badge also needs a window to be drawn on.
    app.on('browser-window-focus', recount)
    recount()
  })
  return recount
}
