import { ProcessPage } from '../processes/store'

const WORKSPACE_KEY = 'loom-workspace'
const SESSION_KEY = 'loom-session'
const TASK_KEY = 'loom-task'
const PROCESSES_KEY = 'loom-processes'

export interface Place {
  workspace: string
  sessionId: string | null
  taskId: string | null
  processPage: ProcessPage | null
}

/** Where the window is. It lasts through a reload, but not into the next launch. */
export function rememberPlace({ workspace, sessionId, taskId, processPage }: Place): void {
  sessionStorage.setItem(WORKSPACE_KEY, workspace)
  sessionStorage.setItem(SESSION_KEY, sessionId ?? '')
  sessionStorage.setItem(TASK_KEY, taskId ?? '')
  sessionStorage.setItem(PROCESSES_KEY, JSON.stringify(processPage))
}

export function placeBeforeReload(): Place | null {
  const workspace = sessionStorage.getItem(WORKSPACE_KEY)
  if (workspace === null) return null
  return {
    workspace,
    sessionId: sessionStorage.getItem(SESSION_KEY) || null,
    taskId: sessionStorage.getItem(TASK_KEY) || null,
    processPage:
      ProcessPage.safeParse(JSON.parse(sessionStorage.getItem(PROCESSES_KEY) ?? 'null')).data ?? null,
  }
}
