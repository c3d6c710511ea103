import type { Input } from '@shared/contract'
import type { Session } from '@shared/sessions'
import { flushSync } from 'react-dom'
import { create } from 'zustand'
import { sizeInWords } from '@shared/words'
import { call } from '../client/call'
import { focusComposer } from '../composer/focus'
import { closeHistory } from '../history/store'
import { showNews } from '../ui/news'
import { saveFile } from '../ui/save-file'
import { visitWorkspace } from '../workspaces/store'
import { forgetSession, noteSession, openSession } from './store'

export type SessionQuestion =
  | { type: 'rename' | 'delete' | 'audit'; session: Session }
  | { type: 'switch-branch'; session: Session; head: number; afterwards?(): Promise<void> }

export const useSessionQuestion = create<{ question: SessionQuestion | null }>(() => ({ question: null }))

export function ask(question: SessionQuestion | null): void {
  useSessionQuestion.setState({ question })
}

export function titleOf({ title }: Session): string {
  return title || 'Untitled'
}

/** The box may not be on screen until the move is drawn. */
export function startNewSession(): void {
  flushSync(() => openSession(null))
  focusComposer()
}

/** Opens a session of any workspace. */
export async function goToSession(session: Pick<Session, 'id' | 'workspace'>): Promise<void> {
  await visitWorkspace(session.workspace)
  openSession(session.id)
  closeHistory()
}

export async function renameSession({ id }: Session, title: string): Promise<void> {
  noteSession(await call('sessions.update', { session_id: id, title }))
}

export async function forkSession({ id }: Session, message?: number): Promise<Session> {
  const fork = await call('sessions.fork', { session_id: id, message })
  await goToSession(fork)
  showNews('You are now in a fork. It works on the same files as the original.')
  return fork
}

export async function exportSession(
  { id }: Session,
  format: Input<'sessions.export'>['format'],
): Promise<void> {
  const { file_name, text } = await call('sessions.export', { session_id: id, format })
  saveFile(file_name, text)
}

export async function deleteSession(session: Session): Promise<void> {
  const { freed_bytes } = await call('sessions.delete', { session_id: session.id })
  forgetSession(session.id)
  showNews(`Deleted “${titleOf(session)}”. That freed ${sizeInWords(freed_bytes)} of snapshots.`)
}
