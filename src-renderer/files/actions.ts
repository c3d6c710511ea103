import type { KeyboardEvent } from 'react'
import { call } from '../client/call'
import { announce } from '../ui/announce'
import { showError } from '../ui/errors'
import { ESCAPE, isOverlayOpen } from '../ui/keys'
import { closeFile, useOpenFile } from './store'

/** It marks the key as used, so that it does not stop the turn too. */
export function closeFileOnEscape({ nativeEvent: event }: KeyboardEvent): void {
  if (!ESCAPE.matches(event) || event.defaultPrevented || isOverlayOpen() || !useOpenFile.getState().file)
    return
  event.preventDefault()
  closeFile()
}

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
