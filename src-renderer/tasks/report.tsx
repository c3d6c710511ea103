import type { TaskView } from '@shared/tasks'
import { FileText } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { KindIcon, VERBS } from '../changes/looks'
import { setReview } from '../changes/store'
import { openFile } from '../files/store'
import { Button, IconButton } from '../ui/button'
import { RevealedPath } from '../ui/revealed'
import { ReportText } from './report-text'

const FILES_AT_ONCE = 100

export function Report({ task: { report, files } }: { task: TaskView }): ReactNode {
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
            {kind !== 'delete' && (
              <IconButton icon={FileText} label={`Open ${path}`} onClick={() => openFile(path)} />
            )}
          </li>
        ))}
      </ul>
      {files.length > limit && <Button onClick={() => setLimit(limit * 5)}>Show more files</Button>}
    </section>
  )
}
