import {
  createContext,
  type ReactNode,
  type SyntheticEvent,
  use,
  useCallback,
  useMemo,
  useState,
  useSyncExternalStore,
} from 'react'
import { isSubmitKey } from '../ui/keys'
import { useWorkspaces } from '../workspaces/store'
import { fileMeantBy, followPaths } from './known-paths'
import { placesIn } from './place'
import { openFile } from './store'
import './files.css'

/** The folder of the file whose text is being drawn. Its links and pictures start there. */
export const TextFolder = createContext<string | undefined>(undefined)

/** A link to the viewer once `text` is known to name a file of the workspace. Until then it is only its children. */
export function PathLink({ text, children }: { text: string; children?: ReactNode }): ReactNode {
  const workspace = useWorkspaces(({ current }) => (current?.exists ? current.path : undefined))
  const folder = use(TextFolder)
  // The viewer would open behind the dialog.
  const [isInDialog, setInDialog] = useState(false)
  const noteDialog = useCallback((element: HTMLElement | null) => {
    if (element?.closest('[data-overlay]')) setInDialog(true)
  }, [])
  const places = useMemo(() => (isInDialog ? [] : placesIn(text, folder)), [text, folder, isInDialog])
  const follow = useCallback(
    (listener: () => void) => {
      const paths = places.map(({ path }) => path)
      return workspace === undefined ? () => {} : followPaths(workspace, paths, listener)
    },
    [workspace, places],
  )
  const fileOf = ({ path }: { path: string }): string | null | undefined => fileMeantBy(workspace ?? '', path)
  const file = useSyncExternalStore(follow, () => places.map(fileOf).find(Boolean))
  if (!file) return <span ref={noteDialog}>{children}</span>

  const { line, endLine } = places.find(fileOf) ?? {}
  const open = (event: SyntheticEvent): void => {
    event.preventDefault()
    event.stopPropagation()
    openFile(file, line, endLine)
  }
  return (
    <span
      ref={noteDialog}
      className="path-link"
      role="link"
      tabIndex={0}
      title={line === undefined ? `Open ${file}` : `Open ${file} at line ${line}`}
      onClick={(event) => isBeingSelected(event.currentTarget) || open(event)}
      onKeyDown={(event) => isSubmitKey(event.nativeEvent) && open(event)}
    >
      {children}
    </span>
  )
}

/** A drag that ends on the link is a click too. */
function isBeingSelected(link: HTMLElement): boolean {
  const selection = getSelection()
  return selection?.isCollapsed === false && link.contains(selection.focusNode)
}
