import type { PackageReview } from '@shared/packages'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { Button } from '../../ui/button'
import { Callout } from '../../ui/feedback'
import { useArmed } from '../../ui/use-armed'
import { closeInstall } from '../store'
import { InstallProgress } from './progress'
import { isSameAsInstalled } from './replaced'
import { ReviewBody } from './review-body'

export interface ReviewControls {
  installing: boolean
  error: string | undefined
  onBack(): void
}

interface ReviewProps extends ReviewControls {
  review: PackageReview
  /** The process that the user set out to update. */
  updating: string | null
  onAccept(): void
}

export function Review({ review, updating, ...controls }: ReviewProps): ReactNode {
  const { name } = review.definition
  return (
    <ReviewFrame
      {...controls}
      id={review.id}
      hasCode={review.tools.length > 0 || review.files.some(({ is_code }) => is_code)}
      isSame={isSameAsInstalled(review)}
      verb={review.replaces?.installed ? 'Update' : 'Install'}
    >
      {updating !== null && updating !== name && (
        <Callout tone="warn">
          The source now holds {name}, and not {updating}. Installing it leaves {updating} as it is.
        </Callout>
      )}
      <ReviewBody review={review} />
    </ReviewFrame>
  )
}

interface ReviewFrameProps extends ReviewControls {
  id: string
  hasCode: boolean
  /** It would change no file. */
  isSame: boolean
  verb: string
  /** Undefined where nothing is chosen. */
  onAccept: (() => void) | undefined
  children: ReactNode
}

/** No key accepts it, nor a click that was on its way. With code in it, a box has to be ticked first. */
export function ReviewFrame(props: ReviewFrameProps): ReactNode {
  const { id, hasCode, isSame, installing, error, onAccept, onBack, children } = props
  const armed = useArmed(id)
  const [trusted, setTrusted] = useState(false)
  const body = useRef<HTMLDivElement>(null)
  useEffect(() => body.current?.focus({ preventScroll: true }), [installing])
  const verb = isSame ? 'Install again' : props.verb

  return (
    <>
      <div ref={body} className="modal-body stack package-review" tabIndex={0}>
        {children}
      </div>
      {error && (
        <div className="review-error">
          <Callout tone="bad">{error}</Callout>
        </div>
      )}
      <footer className="modal-footer row">
        {installing ? (
          <>
            <InstallProgress id={id} first="Installing" />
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
              disabled={!armed || !onAccept || (hasCode && !trusted)}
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
