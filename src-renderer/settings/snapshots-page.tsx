import type { Freed } from '@shared/snapshots'
import { type ReactNode, useCallback } from 'react'
import { counted, sizeInWords } from '@shared/words'
import { call } from '../client/call'
import { Button } from '../ui/button'
import { Callout, Failed, Loading } from '../ui/feedback'
import { useLoaded } from '../ui/use-loaded'
import { useRequest } from '../ui/use-request'
import { useShortPath } from '../workspaces/store'

export function SnapshotsPage(): ReactNode {
  const {
    value: usage,
    error,
    reload: measure,
  } = useLoaded(useCallback(() => call('snapshots.usage', {}), []))
  const freeing = useRequest<Freed>()
  const shortPath = useShortPath()

  function free(): void {
    if (!freeing.pending) freeing.run(() => call('snapshots.collect', {}).finally(measure))
  }

  return (
    <div className="modal-body stack">
      <h3>Snapshots</h3>
      <p className="hint">
        Loom keeps copies of your files so that changes can be undone. The same content is stored once.
      </p>
      {error && <Failed title="The space could not be measured" error={error} retry={measure} />}
      {!error && !usage && <Loading>Measuring…</Loading>}
      {!error && usage && (
        <ul className="boxed-list">
          <li className="row">
            <div className="grow">
              <p>
                {sizeInWords(usage.bytes)} in {counted(usage.copies, 'copy', 'copies')}
              </p>
              <p className="hint mono">{shortPath(usage.folder)}</p>
            </div>
            <Button aria-disabled={freeing.pending} onClick={free}>
              {freeing.pending ? 'Freeing…' : 'Free space'}
            </Button>
          </li>
        </ul>
      )}
      {freeing.error && <Callout tone="bad">{freeing.error}</Callout>}
      {freeing.value && !freeing.pending && !freeing.error && (
        <Callout tone="info">
          {freeing.value.freed_bytes > 0
            ? `Freed ${sizeInWords(freeing.value.freed_bytes)}.`
            : 'There was nothing to free.'}
        </Callout>
      )}
      <p className="hint">
        “Free space” removes only the copies that no undo or redo needs, and the next turn in a folder takes
        its snapshot anew. To free more, delete sessions.
      </p>
    </div>
  )
}
