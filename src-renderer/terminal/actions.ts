import { showTerminal } from '../layout/store'
import { showError } from '../ui/errors'
import { useWorkspaces } from '../workspaces/store'

/** For the palette and the menus, which must not load xterm before its first use. */
function withTabs(act: (tabs: typeof import('./tabs'), workspace: string) => unknown): void {
  const workspace = useWorkspaces.getState().current?.path
  if (workspace !== undefined) import('./tabs').then((tabs) => act(tabs, workspace)).catch(showError)
}

export function newTerminal(): void {
  withTabs(({ openTab }, workspace) => {
    openTab(workspace)
    showTerminal(true)
  })
}

export function addSelectionToMessage(): void {
  withTabs(({ activeScreen }, workspace) => {
    const screen = activeScreen(workspace)
    if (screen?.xterm.hasSelection()) screen.quoteSelection()
    else showError('Nothing is selected in the terminal. Select some text there first.')
  })
}
