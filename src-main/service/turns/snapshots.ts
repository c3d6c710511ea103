import type { Session } from '@shared/sessions'
import type { Config } from '../../config/config'
import type { Engine } from '../engine'

const WAITING = 'Waiting for the first snapshot of the workspace…'

/** Long enough for the request to be on its way. */
const HEAD_START_MS = 1000
const MODEL_ANSWERS = new Set(['text', 'thinking', 'call_drafting', 'tool_call', 'turn_ended'])

/**
 * Starts the snapshot once the model has begun to answer, or is slow to, so that the two do not compete. A run that
 * nobody attends may be over before any command needs it, so there it waits for a lull between calls.
 */
export function scheduleSnapshot(engine: Engine, session: Session, config: Config): void {
  const timer = setTimeout(start, HEAD_START_MS)
  const unsubscribe = engine.hub.subscribe(({ session_id, type }) => {
    if (session_id !== session.id) return
    if (engine.interactive && MODEL_ANSWERS.has(type)) queueMicrotask(start)
    else if (type === 'tool_call') timer.refresh()
    else if (type === 'turn_ended') cancel()
  })
  let isOver = false
  function cancel(): void {
    clearTimeout(timer)
    unsubscribe()
    isOver = true
  }
  function start(): void {
    if (!isOver && !engine.closing.aborted) startSnapshot(engine, session, config)
    cancel()
  }
}

/** It runs beside the turn, and only a command waits for it. */
function startSnapshot({ changelog, hub, closing }: Engine, session: Session, config: Config): void {
  changelog.prepare(session.workspace, config.snapshots, (status) => {
    if (!closing.aborted) hub.emit(session.id, { type: 'snapshot', status })
  })
}

/** Stopping the turn ends the wait, and the snapshot goes on. */
export async function whenSnapshotIsReady(
  engine: Engine,
  { session, config, signal }: { session: Session; config: Config; signal: AbortSignal },
  show: (text: string) => void,
): Promise<void> {
  const { first } = engine.changelog.watcher
  if (first.status(session.workspace).state === 'none') startSnapshot(engine, session, config)
  if (!['listing', 'copying'].includes(first.status(session.workspace).state)) return
  signal.throwIfAborted()
  show(WAITING)
  await new Promise<void>((resolve) => {
    const wake = (): void => {
      signal.removeEventListener('abort', wake)
      resolve()
    }
    signal.addEventListener('abort', wake)
    void first.finished(session.workspace).then(wake)
  })
  show('')
  signal.throwIfAborted()
}

/** At the end of a turn or a task. Never rejects: its result stands. */
export async function recordBackgroundChanges({ changelog, log }: Engine, workspace: string): Promise<void> {
  await changelog
    .catchUp(workspace)
    .catch((error: unknown) => log.error('Cannot record what background commands changed', error))
}
