import { compactionInWords } from '@shared/context-words'
import type { Compaction } from '@shared/messages'
import { FoldVertical } from 'lucide-react'
import type { ReactNode } from 'react'
import { intoView } from '../ui/into-view'
import { Card } from './card'
import { Output } from './output'

/** Stands where the model's view of the history changed. All that came before is still shown. */
export function CompactionMarker({ compaction }: { compaction: Compaction }): ReactNode {
  const title = compactionInWords(compaction)
  if (compaction.kind === 'fold') {
    return (
      <p
        className="fold-marker row"
        title="The model now gets only the start of that output, and can look up the rest."
      >
        {title}
      </p>
    )
  }
  return (
    <div className="summary-marker">
      <Card icon={FoldVertical} title={title}>
        <Output text={compaction.summary} />
        <footer ref={intoView} className="card-footer row">
          <p className="hint">
            The model gets this summary in place of the older messages, and can still look them up.
          </p>
        </footer>
      </Card>
    </div>
  )
}
