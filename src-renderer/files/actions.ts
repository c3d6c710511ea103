import { call } from '../client/call'
import { announce } from '../ui/announce'
import { showError } from '../ui/errors'

/** In the user's editor, or a document in its own app. */
export function openElsewhere(workspace: string, path: string, line?: number): void {
  call('files.open', { workspace, path, line }).then(
    ({ program }) => announce(`Opened ${path} in ${program}`),
    showError,
  )
}

export function showInFolder(workspace: string, path: string): void {
  window.loom?.showInFolder(workspace, path).catch(showError)
}
