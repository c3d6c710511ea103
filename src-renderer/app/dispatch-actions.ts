import { ACTION_IDS, type ActionId, ACTIONS } from '@shared/actions'
import { useAttention } from '../attention/store'
import { useChanges } from '../changes/store'
import { useConversation } from '../conversation/store'
import { useOpenFile } from '../files/store'
import { useProcesses } from '../processes/store'
import { useSessions } from '../sessions/store'
import { useTasks } from '../tasks/store'
import { showError } from '../ui/errors'
import { isInTerminal, isOverlayOpen } from '../ui/keys'
import { useWorkspaces } from '../workspaces/store'
import { keyOf } from '../ui/action-keys'
import { applies, runAction } from './actions'
import { useLayout } from '../layout/store'

/** A key that is held down goes on with these. */
const REPEATING: ActionId[] = ['next-session', 'previous-session', 'zoom-in', 'zoom-out']

/** Leads the keys and the native menus to the actions. */
export function dispatchActions(): void {
  const bindings = ACTION_IDS.map((id) => ({ id, key: keyOf(id) }))
  window.addEventListener(
    'keydown',
    (event) => {
      const id = bindings.find(({ key }) => key?.matches(event))?.id
      if (!id || belongsToPane(id, event)) return
      // A browser has its own use for a key that Loom has none for, such as finding text on a task's page.
      if (!window.loom && !isOffered(id)) return
      // Taken also where it does nothing, as macOS would hand it on to the menu.
      event.preventDefault()
      event.stopImmediatePropagation()
      if (!event.repeat || REPEATING.includes(id)) runIfOffered(id)
    },
    true,
  )
  window.loom?.onAction(runIfOffered)
  if (window.loom) keepMenusCurrent()
}

function isOffered(id: ActionId, isCovered = isOverlayOpen()): boolean {
  return (!isCovered || ACTIONS[id].overDialogs === true) && applies(id)
}

function runIfOffered(id: ActionId): void {
  if (isOffered(id)) runAction(id)
}

function belongsToPane(id: ActionId, event: KeyboardEvent): boolean {
  const { keys, keyYieldsToEditor } = ACTIONS[id]
  if (isInTerminal(event)) return event.ctrlKey && !event.shiftKey && /^[A-Z/]$/.test(keys?.key ?? '')
  const { target } = event
  if (!keyYieldsToEditor || !(target instanceof Element && target.closest('.monaco-editor'))) return false
  // That is how Monaco marks text that is read-only.
  return keyYieldsToEditor === 'any' || target.ariaAutoComplete !== 'none'
}

function keepMenusCurrent(): void {
  let told = ''
  let isCovered = false
  function update(): void {
    const offered = ACTION_IDS.filter((id) => isOffered(id, isCovered))
    if (offered.join() === told) return
    told = offered.join()
    window.loom?.offerActions(offered).catch(showError)
  }
  const stores = [
    useAttention,
    useWorkspaces,
    useSessions,
    useConversation,
    useChanges,
    useTasks,
    useProcesses,
    useOpenFile,
    useLayout,
  ]
  for (const store of stores) store.subscribe(update)
  // Dialogs and menus are children of the body.
  new MutationObserver(() => {
    isCovered = isOverlayOpen()
    update()
  }).observe(document.body, { childList: true })
  update()
}
