import type { PackageReview } from '@shared/packages'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { Button } from '../../ui/button'
import { Callout } from '../../ui/feedback'
import { useArmed } from '../../ui/use-armed'
import { closeInstall } from '../store'
import { InstallProgress } from './progress'
import { isSameAsInstalled } from './replaced'
import { ReviewBody } from './review-body'

interface ReviewProps {
  review: PackageReview
  /** The process that the user set out to update. */
  updating: string | null
  installing: boolean
  error: string | undefined
  onAccept(): void
  onBack(): void
}

/** No key accepts it, nor a click that was on its way. With code in it, a box has to be ticked first. */
export function Review({ review, updating, installing, error, onAccept, onBack }: ReviewProps): ReactNode {
  const armed = useArmed(review.id)
  const [trusted, setTrusted] = useState(false)
  const body = useRef<HTMLDivElement>(null)
  useEffect(() => body.current?.focus({ preventScroll: true }), [installing])
  const hasCode = review.tools.length > 0 || review.files.some(({ is_code }) => is_code)
  const isSame = isSameAsInstalled(review)
  const verb = isSame ? 'Install again' : review.replaces?.installed ? 'Update' : 'Install'
  const { name } = review.definition

  return (
    <>
      <div ref={body} className="modal-body stack package-review" tabIndex={0}>
        {updating !== null && updating !== name && (
          <Callout tone="warn">
            The source now holds {name}, and not {updating}. Installing it leaves {updating} as it is.
          </Callout>
        )}
        <ReviewBody review={review} />
      </div>
      {error && (
        <div className="review-error">
          <Callout tone="bad">{error}</Callout>
        </div>
      )}
      <footer className="modal-footer row">
        {installing ? (
          <>
            <InstallProgress id={review.id} first="Installing" />
            <Button onClick={onBack}>Cancel</Button>
            {/* It keeps its place, so that the second half of a double click does not cancel. */}
            <Button look="primary" disabled>
              {verb}
            </Button>
          </>
        ) : (
          <>
            {hasCode && (
              <label className="row grow">
                <input type="checkbox" checked={trusted} onChange={() => setTrusted(!trusted)} />I trust its
                code to run on this computer
              </label>
            )}
            <Button look="quiet" onClick={onBack}>
              Back
            </Button>
            <Button onClick={closeInstall}>{isSame ? 'Close' : 'Cancel'}</Button>
            <Button
              look={isSame ? 'plain' : 'primary'}
              disabled={!armed || (hasCode && !trusted)}
              onClick={onAccept}
            >
              {verb}
            </Button>
          </>
        )}
      </footer>
    </>
  )
}
