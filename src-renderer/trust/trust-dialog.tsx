import { awaitsTrust, type Trust } from '@shared/permissions'
import { TriangleAlert } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { Button } from '../ui/button'
import { Callout } from '../ui/feedback'
import { Modal } from '../ui/modal'
import { Revealed, RevealedPath } from '../ui/revealed'
import { ShownFile } from '../ui/shown-file'
import { useArmed } from '../ui/use-armed'
import { useRequest } from '../ui/use-request'
import { useShortPath } from '../workspaces/store'
import { acceptTrust, closeReview, putOffTrust, useTrust } from './store'
import './trust.css'

const INTRODUCTIONS = {
  empty: 'brings no settings of its own.',
  untrusted:
    'brings its own settings. Trust them only if you trust their author: they can run programs as you.',
  changed: 'has changed its settings since you trusted them. Trust them again only if you expected that.',
  trusted: 'is trusted, so these settings are in effect.',
}

export function TrustDialog(): ReactNode {
  const review = useTrust((state) => state.review)
  if (!review) return null
  const title = awaitsTrust(review.trust) ? 'Trust this workspace?' : 'This workspace’s settings'
  return (
    <Modal title={title} size="form" onClose={closeReview}>
      <Review key={review.trust.digest} {...review} />
    </Modal>
  )
}

function Review({ trust, changedMeanwhile }: { trust: Trust; changedMeanwhile: boolean }): ReactNode {
  const { workspace, state, digest, effects, files, problem } = trust
  const shortPath = useShortPath()
  const armed = useArmed(digest)
  const { run, pending, error } = useRequest<void>()
  const body = useRef<HTMLDivElement>(null)
  // New files are read from the top, and the focus is no longer on Trust.
  useEffect(() => {
    if (changedMeanwhile) body.current?.focus()
  }, [changedMeanwhile])

  return (
    <>
      <div ref={body} className="modal-body stack trust-review" tabIndex={0} data-first-focus>
        {changedMeanwhile && (
          <Callout tone="warn">
            The files changed while you were reading, so nothing was trusted. This is how they are now.
          </Callout>
        )}
        <p className="verbatim">
          <strong>
            <RevealedPath path={shortPath(workspace)} />
          </strong>{' '}
          {trust.servers_wait
            ? 'is trusted, but for its MCP servers. They can run programs as you.'
            : INTRODUCTIONS[state]}
        </p>
        {problem && <Callout tone="bad">{problem}</Callout>}
        {effects.length > 0 && (
          <ul className="boxed-list" aria-label="Effects">
            {effects.map(({ text, risky }, index) => (
              <li key={index} className="row">
                <span className="grow verbatim">
                  <Revealed text={text} />
                </span>
                {risky && (
                  <span className="badge warn row">
                    <TriangleAlert /> Risky
                  </span>
                )}
              </li>
            ))}
          </ul>
        )}
        {files
          .toSorted((a, b) => Number(b.changed) - Number(a.changed))
          .map((file) => (
            <ShownFile key={file.path} path={file.path} text={file.text}>
              {state === 'changed' && file.changed && <span className="badge warn">Changed</span>}
            </ShownFile>
          ))}
      </div>
      <footer className="modal-footer row">
        {error && (
          <p className="grow bad verbatim" role="alert">
            {error}
          </p>
        )}
        {awaitsTrust(trust) ? (
          <>
            <Button onClick={() => putOffTrust(trust)}>Not now</Button>
            <Button
              look="primary"
              disabled={!armed || problem !== null}
              aria-disabled={pending}
              onClick={() => pending || run(() => acceptTrust(trust))}
            >
              Trust
            </Button>
          </>
        ) : (
          <Button onClick={closeReview}>Done</Button>
        )}
      </footer>
    </>
  )
}
