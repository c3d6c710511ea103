import { type ReactNode, useEffect, useRef } from 'react'
import { NotLoaded } from '../ui/lazy-component'
import { lazyModule } from '../ui/lazy-module'
import { closeFileOnEscape } from './actions'
import { useOpenFile } from './store'
import './files.css'

const view = lazyModule(() => import('./file-view'))

/** It takes the focus before its content has loaded, so that an early Esc closes it and stops no turn. */
export function FileViewer({ workspace }: { workspace: string }): ReactNode {
  const { module, error } = view.useModule()
  const file = useOpenFile((state) => state.file)
  const root = useRef<HTMLDivElement>(null)

  useEffect(() => {
    const viewer = root.current
    if (!viewer || !(useOpenFile.getState().wantsFocus || document.activeElement === viewer)) return
    useOpenFile.setState({ wantsFocus: false })
    const content = viewer.querySelector<HTMLElement>('[data-pane-focus]') ?? viewer
    content.focus()
  }, [file, module])

  return (
    <div ref={root} className="file-viewer" tabIndex={-1} onKeyDown={closeFileOnEscape}>
      {module ? (
        file && <module.FileView workspace={workspace} file={file} />
      ) : (
        <NotLoaded failure="The viewer did not load" loading="Loading the file…" error={error} />
      )}
    </div>
  )
}
