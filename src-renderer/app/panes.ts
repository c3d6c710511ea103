import { flushSync } from 'react-dom'
import { useOpenFile } from '../files/store'
import { useSessions } from '../sessions/store'
import type { Sized } from '../layout/arrange'
import {
  dismissFloating,
  makeRoomFor,
  type PanelTab,
  showPanel,
  showSidebar,
  showTerminal,
  useLayout,
  useShownPanes,
} from '../layout/store'
import { focusPane, hasFocus } from './pane-focus'

/** What a button in the header or a key shows and hides. */
export type View = PanelTab | 'sidebar' | 'terminal'

export function useIsShown(view: View): boolean {
  const isItsTab = useLayout(({ panel }) => paneOf(view) !== 'panel' || panel === view)
  return useShownPanes((shown) => paneOf(view) in shown) && isItsTab
}

export function toggleView(view: View): void {
  const show = !isShown(view)
  flushSync(() => {
    if (view === 'sidebar') showSidebar(show)
    else if (view === 'terminal') showTerminal(show)
    else showPanel(show ? view : null)
  })
  const isForInput = view === 'terminal' || view === 'files'
  if (show && (isForInput || useLayout.getState().floating !== null)) focusPane(paneOf(view))
}

/** For a key: the first press leads into the pane, and one from inside closes it. */
export function visitView(view: View): void {
  const isLeaving = isShown(view) && hasFocus(paneOf(view))
  if (isLeaving || !isShown(view)) toggleView(view)
  if (!isLeaving) focusPane(paneOf(view))
}

export function followPanes(): void {
  useOpenFile.subscribe(({ file }, before) => file && file !== before.file && makeRoomFor('file'))
  useSessions.subscribe(({ moves }, before) => moves !== before.moves && dismissFloating())
}

function isShown(view: View): boolean {
  const pane = paneOf(view)
  return pane in useShownPanes.getState() && (pane !== 'panel' || useLayout.getState().panel === view)
}

function paneOf(view: View): Sized {
  return view === 'work' || view === 'files' ? 'panel' : view
}
