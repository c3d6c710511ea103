import { PackagePlus } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { SkillsPage } from '../skills/skills-page'
import { Placeholder } from '../ui/feedback'
import { isOverlayOpen } from '../ui/keys'
import { DetailPage } from './detail/detail-page'
import { EditorPage } from './editor/editor-page'
import { InstallDialog } from './install/install-dialog'
import { useFileDrop } from './install/use-file-drop'
import { ListPage } from './list/list-page'
import { loadProcesses, openInstall, type ProcessPage, useProcesses } from './store'
import '../tasks/tasks.css'
import './processes.css'

export function ProcessScreen({ page }: { page: ProcessPage }): ReactNode {
  const moves = useProcesses((state) => state.moves)
  const install = useProcesses((state) => state.install)
  const isDragging = useFileDrop((file) => isOverlayOpen() || openInstall({ type: 'drop', file }))
  useEffect(loadProcesses, [moves])
  return (
    <>
      {page.type === 'list' && <ListPage />}
      {page.type === 'skills' && <SkillsPage />}
      {page.type === 'detail' && <DetailPage key={page.name} name={page.name} />}
      {page.type === 'editor' && <EditorPage key={moves} name={page.name} />}
      {install && <InstallDialog start={install} />}
      {isDragging && !install && (
        <div className="drop-cover">
          <Placeholder icon={PackagePlus} title="Drop to review">
            Nothing is installed until you accept.
          </Placeholder>
        </div>
      )}
    </>
  )
}
