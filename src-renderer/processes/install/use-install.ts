import type { PackageReview } from '@shared/packages'
import { messageOf } from '@shared/words'
import { useEffect, useRef, useState } from 'react'
import { call, hasCode } from '../../client/call'
import { showError } from '../../ui/errors'
import { workspaceInReach } from '../../workspaces/store'
import { noteChangedProcesses } from '../changed'
import { showOutcome } from '../outcome'
import { closeInstall } from '../store'
import { requestFor, type Source } from './source'

type Stage =
  | { type: 'form'; error?: string }
  | { type: 'fetching'; id: string }
  | { type: 'review'; review: PackageReview; error?: string }
  | { type: 'installing'; review: PackageReview }

interface Install {
  stage: Stage
  fetchReview: (source: Source) => void
  accept: (review: PackageReview) => void
  /** Stops what is under way, drops the review, and goes back to the form. */
  cancel: () => void
}

export function useInstall(): Install {
  const [stage, setStage] = useState<Stage>({ type: 'form' })
  /** The review that the engine holds for this dialog. Answers about any other are late. */
  const held = useRef<string | null>(null)

  useEffect(() => {
    const leave = (): void => discard(held)
    window.addEventListener('pagehide', leave)
    return () => {
      window.removeEventListener('pagehide', leave)
      leave()
    }
  }, [])

  async function fetchReview(source: Source): Promise<void> {
    discard(held)
    const id = crypto.randomUUID()
    held.current = id
    setStage({ type: 'fetching', id })
    try {
      const request = await requestFor(source)
      if (held.current !== id) return
      const review = await call('packages.review', { ...request, id, workspace: workspaceInReach() })
      if (held.current === id) setStage({ type: 'review', review })
      else discard({ current: id })
    } catch (error) {
      if (held.current !== id) return
      held.current = null
      setStage({ type: 'form', error: messageOf(error) })
    }
  }

  async function accept(review: PackageReview): Promise<void> {
    const { id, replaces } = review
    setStage({ type: 'installing', review })
    try {
      const { process, warnings } = await call('packages.install', { id })
      // A cancel may have come too late, and then the user must hear that it is in place.
      held.current = null
      closeInstall()
      noteChangedProcesses()
      const done = `${replaces?.installed ? 'Updated' : 'Installed'} ${process.name}.`
      showOutcome(process.name, { tone: warnings.length > 0 ? 'warn' : 'info', lines: [done, ...warnings] })
    } catch (failure) {
      if (held.current !== id) return
      const error = messageOf(failure)
      setStage(hasCode(failure, 'not_found') ? { type: 'form', error } : { type: 'review', review, error })
    }
  }

  return {
    stage,
    fetchReview: (source) => void fetchReview(source),
    accept: (review) => void accept(review),
    cancel() {
      discard(held)
      setStage({ type: 'form' })
    },
  }
}

function discard(held: { current: string | null }): void {
  if (held.current !== null) call('packages.discard', { id: held.current }).catch(showError)
  held.current = null
}
