const WORKSPACE_KEY = 'loom-workspace'
const SESSION_KEY = 'loom-session'

export interface Place {
  workspace: string
  sessionId: string | null
}

/** Where the window is. It lasts through a reload, but not into the next launch. */
export function rememberPlace({ workspace, sessionId }: Place): void {
  sessionStorage.setItem(WORKSPACE_KEY, workspace)
  sessionStorage.setItem(SESSION_KEY, sessionId ?? '')
}

export function placeBeforeReload(): Place | null {
  const workspace = sessionStorage.getItem(WORKSPACE_KEY)
  return workspace === null ? null : { workspace, sessionId: sessionStorage.getItem(SESSION_KEY) || null }
}
