import type { Session } from '@shared/sessions'
import type { Config } from '../config/config'
import type { Engine } from './engine'

const WAITING = 'Waiting for the first snapshot of the workspace…'

/** It runs beside the turn, and only a command waits for it. */
export function startSnapshot({ changelog, hub, closing }: Engine, session: Session, config: Config): void {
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
