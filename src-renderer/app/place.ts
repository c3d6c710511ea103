import { z } from 'zod'
import { useOpenFile } from '../files/store'
import type { Margins } from '../opening/opening'
import { ProcessPage, useProcesses } from '../processes/store'
import { useSessions } from '../sessions/store'
import { useTasks } from '../tasks/store'
import type { Sized } from '../layout/arrange'
import { isSessionShown, Layout, useLayout, useShownPanes } from '../layout/store'
import { rememberLayout, rememberPlace } from '../ui/window-memory'

/** Where the window is. A `sessionId` of null is the new session. */
export const Place = z.object({
  workspace: z.string(),
  sessionId: z.string().nullable().catch(null),
  taskId: z.string().nullable().catch(null),
  processPage: ProcessPage.nullable().catch(null),
  file: z
    .object({ path: z.string(), line: z.number().optional(), endLine: z.number().optional() })
    .nullable()
    .catch(null),
})
export type Place = z.infer<typeof Place>

export function notePlace(): void {
  const { workspace, openId: sessionId } = useSessions.getState()
  if (workspace === null) return
  rememberPlace({
    workspace,
    sessionId,
    taskId: useTasks.getState().openId,
    processPage: useProcesses.getState().page,
    file: useOpenFile.getState().file,
    margins: isSessionShown() ? margins() : null,
  } satisfies Place & { margins: Margins | null })
}

function margins(): Margins {
  const size = (pane: Sized): number => {
    const extent = useShownPanes.getState()[pane]
    return typeof extent === 'object' ? extent.size : 0
  }
  return { left: size('sidebar'), right: size('file') + size('panel'), bottom: size('terminal') }
}

/** Puts the panes as they were, and keeps them from then on. */
export function resumeLayout(kept: unknown): void {
  useLayout.setState({ ...Layout.safeParse(kept).data, floating: null })
  useLayout.subscribe(({ floating: _, ...layout }) => rememberLayout(layout))
  useShownPanes.subscribe(notePlace)
  notePlace()
}
