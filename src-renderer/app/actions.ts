import type { ActionId } from '@shared/actions'
import type { Session } from '@shared/sessions'
import { nextSession, nextThatNeedsMe, previousSession } from '../attention/moves'
import { countNeedingUser, useAttention } from '../attention/store'
import { actionFor } from '../changes/groups'
import { openPreview, previewUndo, setReview, useChanges } from '../changes/store'
import { pickFiles } from '../composer/attachments'
import { composerBox, focusComposer } from '../composer/focus'
import { copyLastReply } from '../conversation/copy-reply'
import { openFind } from '../conversation/find/store'
import { compactSession } from '../conversation/resume'
import { isWorking, stopTurn, useConversation } from '../conversation/store'
import { openElsewhere, showInFolder } from '../files/actions'
import { closeFile, openQuickOpen, useOpenFile } from '../files/store'
import { openHistory } from '../history/store'
import { openPalette, openShortcuts } from '../palette/store'
import { openEditor, openInstall, openProcesses, openSkills } from '../processes/store'
import { ask, exportSession, forkSession, startNewSession } from '../sessions/actions'
import { useSessions } from '../sessions/store'
import { openSettings } from '../settings/store'
import { NEW_TASK, showTask } from '../tasks/store'
import { addSelectionToMessage, newTerminal } from '../terminal/actions'
import { showError } from '../ui/errors'
import { pickWorkspace, useWorkspaces, workspaceInReach } from '../workspaces/store'
import { setTheme, zoomBy } from '../ui/appearance'
import { isSessionShown, resetLayout, useLayout } from '../layout/store'
import { cycleFocus } from './pane-focus'
import { toggleView, visitView } from './panes'

/** When it applies, and what it does. */
type Handler = [applies: () => boolean, run: () => unknown]

const always = (): boolean => true
const inApp = (): boolean => window.loom !== undefined
const inWorkspace = (): boolean => useWorkspaces.getState().current !== null
const hasFolder = (): boolean => workspaceInReach() !== undefined
const hasSession = (): boolean => shownSession() !== undefined
const hasSessions = (): boolean => Boolean(useSessions.getState().sessions?.length)
const hasFile = (): boolean => useOpenFile.getState().file !== null
const isRunning = (): boolean => hasSession() && isWorking(useConversation.getState())
const isIdle = (): boolean => hasSession() && !isRunning()
const hasChanges = (): boolean => hasSession() && lastChangedTurn() !== undefined
const hasUndone = (): boolean => useChanges.getState().groups.turns.some(({ undone }) => undone > 0)

const HANDLERS: Record<ActionId, Handler> = {
  'new-session': [inWorkspace, startNewSession],
  'new-task': [inWorkspace, () => showTask(NEW_TASK)],
  'open-folder': [always, pickWorkspace],
  'quick-open': [hasFolder, openQuickOpen],
  palette: [always, openPalette],
  history: [always, openHistory],
  find: [hasSession, openFind],
  composer: [inWorkspace, () => (composerBox() ? focusComposer() : startNewSession())],
  'next-session': [hasSessions, nextSession],
  'previous-session': [hasSessions, previousSession],
  'next-waiting': [() => countNeedingUser(useAttention.getState()) > 0, nextThatNeedsMe],
  attach: [() => inWorkspace() && isSessionShown(), pickFiles],
  stop: [isRunning, stopTurn],
  'undo-turn': [() => hasChanges() && isIdle(), undoLastTurn],
  redo: [() => isIdle() && hasUndone(), () => openPreview({ action: 'redo', scope: {} })],
  review: [hasChanges, () => setReview({})],
  compact: [isIdle, withSession(({ id }) => compactSession(id))],
  'copy-reply': [hasSession, copyLastReply],
  rename: [hasSession, withSession((session) => ask({ type: 'rename', session }))],
  fork: [hasSession, withSession((session) => forkSession(session))],
  audit: [hasSession, withSession((session) => ask({ type: 'audit', session }))],
  'export-markdown': [hasSession, withSession((session) => exportSession(session, 'markdown'))],
  'export-json': [hasSession, withSession((session) => exportSession(session, 'json'))],
  delete: [hasSession, withSession((session) => ask({ type: 'delete', session }))],
  sidebar: [inWorkspace, () => toggleView('sidebar')],
  files: [inWorkspace, () => visitView('files')],
  changes: [() => inWorkspace() && isSessionShown(), () => visitView('work')],
  terminal: [inWorkspace, () => visitView('terminal')],
  'new-terminal': [hasFolder, newTerminal],
  'quote-terminal': [() => useLayout.getState().terminal, addSelectionToMessage],
  'edit-file': [() => inApp() && hasFile(), withFile(openElsewhere)],
  'show-file': [() => inApp() && hasFile(), withFile(showInFolder)],
  'close-file': [hasFile, closeFile],
  'next-pane': [inWorkspace, () => cycleFocus(1)],
  'previous-pane': [inWorkspace, () => cycleFocus(-1)],
  'reset-layout': [inWorkspace, resetLayout],
  'zoom-in': [inApp, () => zoomBy(1)],
  'zoom-out': [inApp, () => zoomBy(-1)],
  'zoom-reset': [inApp, () => zoomBy(0)],
  'theme-system': [always, () => setTheme('system')],
  'theme-light': [always, () => setTheme('light')],
  'theme-dark': [always, () => setTheme('dark')],
  processes: [inWorkspace, () => openProcesses()],
  skills: [inWorkspace, openSkills],
  install: [inWorkspace, () => openInstall()],
  'new-process': [inWorkspace, () => openEditor()],
  settings: [always, () => openSettings()],
  shortcuts: [always, openShortcuts],
}

export function applies(id: ActionId): boolean {
  return HANDLERS[id][0]()
}

export function runAction(id: ActionId): void {
  Promise.resolve(HANDLERS[id][1]()).catch(showError)
}

function shownSession(): Session | undefined {
  return isSessionShown() ? useConversation.getState().view?.session : undefined
}

function withSession(run: (session: Session) => unknown): () => unknown {
  return () => {
    const session = shownSession()
    return session && run(session)
  }
}

function withFile(run: (workspace: string, path: string, line?: number) => void): () => void {
  return () => {
    const { current } = useWorkspaces.getState()
    const { file } = useOpenFile.getState()
    if (current && file) run(current.path, file.path, file.line)
  }
}

/** The latest turn that has left something to undo. */
function lastChangedTurn(): number | undefined {
  const { turns } = useChanges.getState().groups
  return turns.find((group) => group.changes.length > 0 && actionFor(group) === 'undo')?.turn
}

async function undoLastTurn(): Promise<void> {
  const turn = lastChangedTurn()
  if (turn !== undefined) await previewUndo({ turn })
}
