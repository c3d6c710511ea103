import { compactFocus } from '@shared/context-words'
import { ErrorInfo } from '@shared/errors'
import type { ProcessCommand } from '@shared/process-command'
import { messageOf } from '@shared/words'
import { call } from '../client/call'
import { compactSession } from '../conversation/resume'
import { dismissProcessAnswer, processCommandIn, runProcessCommand } from '../processes/command'
import { noteSession, openSession, useSessions } from '../sessions/store'
import { openSettings } from '../settings/store'
import { dismissNews } from '../ui/news'
import { type Choices, useNewSessionChoices } from './choices'
import { saveDraftsNow } from './keep-drafts'
import { afterSending } from './recall'
import {
  type Content,
  type Draft,
  draftOf,
  editDraft,
  hasDraft,
  NO_CONTENT,
  returnToDraft,
  useDrafts,
} from './store'

/** By workspace, so that two quick messages land in one new session. */
const creating = new Map<string, Promise<string>>()

let switching: Promise<void> | undefined

export function canSend(draft: Draft): boolean {
  return draft.preparing === 0 && hasDraft(draft)
}

/** The box clears at once, so that typing goes on. A message that was not stored comes back into it. */
export async function sendDraft(
  workspace: string,
  sessionId: string | null,
  choices: Choices,
): Promise<void> {
  const key = sessionId ?? workspace
  const draft = draftOf(key)
  if (!canSend(draft)) return
  dismissProcessAnswer()
  const command = processCommandIn(draft.text)
  if (command) return runCommand(key, command)
  if (/^\/learned(\s|$)/.test(draft.text.trim())) return showLearned(key)
  const focus = compactFocus(draft.text)
  if (focus !== undefined) return compact(key, sessionId, focus)
  clearBox(key, NO_CONTENT)
  try {
    await afterSwitch()
    await sendMessage(sessionId ?? (await createOnce(workspace, choices)), draft)
  } catch (error) {
    takeBack(key, draft, error)
  }
}

export async function sendMessage(sessionId: string, { text, images, files }: Content): Promise<void> {
  useDrafts.setState(({ sent }) => ({ sent: sent + 1 }))
  const message = { text, images, ...(files?.length && { files }) }
  await call('sessions.send', { session_id: sessionId, ...message, mentions: true }).catch((error: unknown) =>
    takeBack(sessionId, message, error),
  )
}

/** It is stored as cleared before anything is sent, so that no crash can bring the text back. */
function clearBox(key: string, patch: Partial<Draft> = {}): void {
  editDraft(key, { ...patch, ...afterSending(draftOf(key)), error: null, note: null })
  saveDraftsNow()
}

function showLearned(key: string): void {
  // Words after the command stay in the box, so that none are lost.
  editDraft(key, { text: draftOf(key).text.replace(/^\s*\/learned\s*/, ''), error: null })
  dismissNews()
  openSettings({ type: 'learned' })
}

/** Attachments are no part of the command, so they stay in the box. */
async function compact(key: string, sessionId: string | null, focus: string): Promise<void> {
  if (sessionId === null) return editDraft(key, { error: 'There is nothing to compact yet.' })
  const { text } = draftOf(key)
  clearBox(key)
  useDrafts.setState(({ sent }) => ({ sent: sent + 1 }))
  await compactSession(sessionId, focus).catch((error: unknown) =>
    returnToDraft(key, { text, images: [] }, `Not compacted. ${messageOf(error)}`),
  )
}

async function runCommand(key: string, command: ProcessCommand): Promise<void> {
  const { text } = draftOf(key)
  clearBox(key)
  const running = afterSwitch().then(() => runProcessCommand(command))
  if (command.type === 'use') switching = running
  await running.catch((error: unknown) => returnToDraft(key, { text, images: [] }, messageOf(error)))
  if (switching === running) switching = undefined
}

/** What is sent right after `/process use` is meant for that process, so it waits, and fails with it. */
async function afterSwitch(): Promise<void> {
  await switching
}

function takeBack(key: string, message: Content, error: unknown): void {
  returnToDraft(key, message, `Not sent. ${messageOf(error)}`)
  if (error instanceof Error) editDraft(key, { failure: ErrorInfo.safeParse(error.cause).data })
}

function createOnce(workspace: string, choices: Choices): Promise<string> {
  const created =
    creating.get(workspace) ?? create(workspace, choices).finally(() => creating.delete(workspace))
  creating.set(workspace, created)
  return created
}

async function create(workspace: string, choices: Choices): Promise<string> {
  const session = await call('sessions.create', { workspace, ...choices })
  noteSession(session)
  useNewSessionChoices.setState({}, true)
  const shown = useSessions.getState()
  if (shown.workspace === workspace && shown.openId === null) {
    const { text, images, files, recall } = draftOf(workspace)
    editDraft(session.id, { text, images, files, recall })
    editDraft(workspace, { ...NO_CONTENT, recall: null })
    openSession(session.id)
  }
  return session.id
}
