import type { LoomEvent } from '@shared/events'
import { flushSync } from 'react-dom'
import { create } from 'zustand'
import { messageOf } from '@shared/words'
import { applyToAttention, followAttention } from '../attention/follow'
import { goTo } from '../attention/moves'
import { loadChanges, showChangesOf, useChanges } from '../changes/store'
import { useConnection } from '../client/connection'
import { ELSEWHERE_POLL_MS, subscribe } from '../client/events'
import { restoreDrafts } from '../composer/keep-drafts'
import { clearDraftErrors, draftOf, hasDraft } from '../composer/store'
import { takeOverTyping } from '../composer/typed-early'
import {
  applyToConversation,
  loadConversation,
  showConversation,
  useConversation,
} from '../conversation/store'
import { filesMayHaveChanged } from '../files/freshness'
import { useOpenFile } from '../files/store'
import { refreshHistory } from '../history/store'
import { loadJobs, showJobsOf } from '../jobs/store'
import { announceLessons } from '../learned/store'
import { closeOpening, isOpeningShown, whenOpeningMayClose } from '../opening/opening'
import { useSandbox } from '../permissions/store'
import { followActiveProcess } from '../processes/active'
import {
  closeProcesses,
  forgetProcesses,
  loadProcesses,
  showProcessPage,
  useProcesses,
} from '../processes/store'
import { enterWorkspace, forgetSession, loadSessions, noteSession, useSessions } from '../sessions/store'
import { reloadConfig } from '../settings/reload'
import { loadSettings, useSettings } from '../settings/store'
import { followDownloads } from '../setup/downloads'
import { noteSnapshot } from '../snapshots/store'
import { coalesced } from '../ui/coalesced'
import {
  applyToTasks,
  closeTask,
  listTasksOf,
  loadTask,
  loadTasks,
  NEW_TASK,
  showTask,
  useTasks,
} from '../tasks/store'
import { useTrust } from '../trust/store'
import { showError } from '../ui/errors'
import { stayOnDrops } from '../ui/file-drops'
import { markdownRenderer } from '../ui/markdown/markdown'
import { warmUpDiffView } from '../ui/monaco/diff-view'
import { loadRecentWorkspaces, openWorkspace, restoreWorkspace, useWorkspaces } from '../workspaces/store'
import { showAppearance } from '../ui/appearance'
import { dispatchActions } from './dispatch-actions'
import { keepArranged } from '../layout/store'
import { recall } from '../ui/window-memory'
import { followPanes } from './panes'
import { notePlace, Place, resumeLayout } from './place'
import { stopOnEscape } from './stop-on-escape'
import { followTitle } from './title'

type Launch = { status: 'loading' | 'ready' } | { status: 'failed'; error: string }

export const useLaunch = create<Launch>(() => ({ status: 'loading' }))

/** Where the window was before this page, until it is there again. */
let resumed: Place | undefined
/** Resolves once it is known which session the workspace opens on. */
let entering: Promise<void> | undefined

/** The one place where the features' stores are tied to the engine and to each other. */
export function start(): void {
  keepArranged()
  followPanes()
  followTitle()
  stopOnEscape()
  stayOnDrops()
  clearOutdatedErrors()
  followNavigation()
  followTrust()
  followActiveProcess()
  pollWhileElsewhere()
  launch().then(
    () => endLaunch({ status: 'ready' }),
    (error) => endLaunch({ status: 'failed', error: messageOf(error) }),
  )
}

/** All in one task, so that each key lands in one box or the other. */
async function endLaunch(outcome: Launch): Promise<void> {
  await whenOpeningMayClose()
  closeOpening()
  flushSync(() => useLaunch.setState(outcome))
  placeEarlyTyping()
}

/** If the window has opened on no workspace, the text waits for the first. */
function placeEarlyTyping(): void {
  const { workspace, openId } = useSessions.getState()
  if (workspace !== null && useLaunch.getState().status === 'ready') takeOverTyping(openId ?? workspace)
}

async function launch(): Promise<void> {
  const [memory] = await Promise.all([recall(), subscribe(dispatch)])
  showAppearance(memory.appearance)
  resumed = Place.safeParse(memory.place).data
  // At a start, a folder that Loom was given comes first.
  const workspace = (memory.isReturning && resumed?.workspace) || null
  await connected()
  await Promise.all([loadSettings(), restoreDrafts().then(() => restoreWorkspace(workspace))])
  // Its box stays until there is a session for the text. Otherwise, a slow list must not hold up the window.
  if (isOpeningShown()) await entering
  resumeLayout(memory.layout)
  if (useWorkspaces.getState().current === null) reloadConfig().catch(showError)
  followDownloads()
  dispatchActions()
  followAttention()
  window.loom?.onOpenSession(goTo)
  window.loom?.onOpenFolder((path) => void openWorkspace(path).catch(showError))
  // A terminal may have worked in the same database, and a broken connection misses events.
  window.addEventListener('focus', refresh)
  useConnection.subscribe(refresh)
}

function connected(): Promise<void> {
  return new Promise((resolve) => {
    if (useConnection.getState() === 'open') resolve()
    else useConnection.subscribe((connection) => connection === 'open' && resolve())
  })
}

function dispatch(events: LoomEvent[]): void {
  applyToConversation(events)
  applyToTasks(events)
  applyToAttention(events)
  for (const event of events) {
    if (event.type === 'session') noteSession(event.session)
    if (event.type === 'snapshot') noteSnapshot(event.status)
    if (event.type === 'session_deleted') forgetSession(event.session_id)
    if (event.type === 'learned') announceLessons(event.session_id, event.texts)
    if (event.type === 'call_drafting' && willShowDiff(event.name)) warmUpDiffView()
  }
  if (events.some(({ type }) => type === 'session' || type === 'session_deleted')) refreshHistory()
  if (events.some(({ type }) => type === 'turn_ended')) refreshAfterTurn()
  if (events.some(({ type }) => type === 'changes' || type === 'turn_ended')) filesMayHaveChanged()
  const { sessionId } = useChanges.getState()
  const types = events.flatMap((event) => (event.session_id === sessionId ? event.type : []))
  if (types.includes('changes')) void loadChanges()
  // A task's background commands end with it, and no event of their own says so.
  if (types.includes('jobs') || types.includes('turn_ended')) void loadJobs()
}

/** The editor takes much memory, so it loads only once the model is writing an edit that will be put to the user. */
function willShowDiff(tool: string): boolean {
  const mode = useConversation.getState().view?.session.permission_mode
  return mode === 'ask' && (tool === 'edit_file' || tool === 'write_file')
}

/** A task ends many turns in a row. */
const refreshAfterTurn = coalesced(refreshWorkspace)

function refresh(): void {
  if (useConnection.getState() !== 'open') return
  refreshHistory()
  loadTasks()
  loadTask()
  refreshProcesses()
  filesMayHaveChanged()
  Promise.all([refreshWorkspace(), loadSessions(), loadConversation(), loadChanges(), loadJobs()]).catch(
    showError,
  )
}

/** The folder may be gone, so that is asked first. */
async function refreshWorkspace(): Promise<void> {
  await loadRecentWorkspaces()
  await reloadConfig()
}

function refreshProcesses(): void {
  if (useProcesses.getState().page !== null) loadProcesses()
}

/** Trust decides whether the workspace's own config and processes count. */
function followTrust(): void {
  useTrust.subscribe(({ trust }, { trust: before }) => {
    if (!trust || !before || trust.state === before.state) return
    reloadConfig().catch(showError)
    refreshProcesses()
  })
}

/** Why a message was not sent may no longer hold once the settings change or the connection is back. */
function clearOutdatedErrors(): void {
  useSettings.subscribe(({ settings, merged }, before) => {
    if (JSON.stringify([settings, merged]) !== JSON.stringify([before.settings, before.merged]))
      clearDraftErrors()
  })
  useConnection.subscribe((connection) => connection === 'open' && clearDraftErrors())
}

function followNavigation(): void {
  useWorkspaces.subscribe(({ current }, before) => {
    if (!current || current.path === before.current?.path) return
    const place = resumed
    resumed = undefined
    markdownRenderer.load()
    useTrust.setState({ trust: null, review: null })
    useSandbox.setState({ status: null })
    reloadConfig().catch(showError)
    const { sessionId, taskId, processPage, file = null } = place?.workspace === current.path ? place : {}
    // Whoever left a first message half written finds it again.
    const isWriting = sessionId === undefined && hasDraft(draftOf(current.path))
    entering = enterWorkspace(current.path, isWriting ? null : sessionId).then(placeEarlyTyping)
    listTasksOf(current.path)
    forgetProcesses()
    if (taskId) showTask(taskId)
    if (processPage) showProcessPage(processPage)
    useOpenFile.setState({ file, wantsFocus: false })
  })
  useSessions.subscribe(({ openId, moves }, before) => {
    if (moves === before.moves) return
    closeTask()
    closeProcesses()
    if (openId !== before.openId) showConversation(openId)
    arrive()
  })
  useTasks.subscribe(({ openId }, before) => openId !== before.openId && arrive())
  useProcesses.subscribe(({ page }, before) => page !== before.page && arrive())
  useOpenFile.subscribe(({ file }, before) => file !== before.file && notePlace())
}

/** The changes and the jobs are those of the session or the task that is on screen. */
function arrive(): void {
  notePlace()
  const { openId: sessionId } = useSessions.getState()
  const taskId = useTasks.getState().openId
  const shown = taskId === NEW_TASK ? null : (taskId ?? sessionId)
  if (shown === useChanges.getState().sessionId) return
  showChangesOf(shown)
  showJobsOf(shown)
}

function pollWhileElsewhere(): void {
  let timer: number | undefined
  function update(): void {
    const isElsewhere =
      useConversation.getState().view?.session.status === 'elsewhere' || useTasks.getState().view?.elsewhere
    if (isElsewhere) timer ??= window.setInterval(refresh, ELSEWHERE_POLL_MS)
    else if (timer !== undefined) {
      clearInterval(timer)
      timer = undefined
    }
  }
  useConversation.subscribe(update)
  useTasks.subscribe(update)
}
