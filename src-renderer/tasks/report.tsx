import type { TaskView } from '@shared/tasks'
import { FolderOpen } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { KindIcon, VERBS } from '../changes/looks'
import { setReview } from '../changes/store'
import { Button, IconButton } from '../ui/button'
import { showError } from '../ui/errors'
import { RevealedPath } from '../ui/revealed'
import { ReportText } from './report-text'

const FILES_AT_ONCE = 100

export function Report({ task: { report, files, workspace } }: { task: TaskView }): ReactNode {
  const [limit, setLimit] = useState(FILES_AT_ONCE)
  return (
    <section className="task-report stack" aria-label="Report">
      <ReportText report={report ?? ''} without="Files" />
      {files.length > 0 && <h3>Files</h3>}
      <ul aria-label="Files">
        {files.slice(0, limit).map(({ path, kind }) => (
          <li key={path} className="row">
            <KindIcon kind={kind} entry="file" />
            <button className="file-link mono verbatim" onClick={() => setReview({ path })}>
              <RevealedPath path={path} />
            </button>
            <span className="hint">{VERBS[kind]}</span>
            {window.loom && kind !== 'delete' && (
              <IconButton
                icon={FolderOpen}
                label={`Show ${path} in its folder`}
                onClick={() => window.loom?.showInFolder(workspace, path).catch(showError)}
              />
            )}
          </li>
        ))}
      </ul>
      {files.length > limit && <Button onClick={() => setLimit(limit * 5)}>Show more files</Button>}
    </section>
  )
}
