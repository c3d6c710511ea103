import type { Output } from '@shared/contract'
import type { AnyReview } from '@shared/packages'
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
  | { type: 'review'; review: AnyReview; error?: string }
  | { type: 'installing'; review: AnyReview }

interface Install {
  stage: Stage
  fetchReview: (source: Source) => void
  accept: (review: AnyReview, skills?: string[]) => void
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
    // A page that is served over plain HTTP has no randomUUID.
    const id = crypto.getRandomValues(new Uint32Array(4)).join('-')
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

  async function accept(review: AnyReview, skills?: string[]): Promise<void> {
    const { id } = review
    setStage({ type: 'installing', review })
    try {
      const done = await call('packages.install', { id, skills })
      // A cancel may have come too late, and then the user must hear that it is in place.
      held.current = null
      closeInstall()
      noteChangedProcesses()
      showInstalled(review, done)
    } catch (failure) {
      if (held.current !== id) return
      const error = messageOf(failure)
      setStage(hasCode(failure, 'not_found') ? { type: 'form', error } : { type: 'review', review, error })
    }
  }

  return {
    stage,
    fetchReview: (source) => void fetchReview(source),
    accept: (review, skills) => void accept(review, skills),
    cancel() {
      discard(held)
      setStage({ type: 'form' })
    },
  }
}

function showInstalled(review: AnyReview, done: Output<'packages.install'>): void {
  const names = ('skills' in done ? done.skills : [done.process]).map(({ name }) => name).join(', ')
  const isUpdate =
    'skills' in review ? review.skills.every(({ replaces }) => replaces?.origin) : review.replaces?.installed
  showOutcome('skills' in done ? { type: 'skills' } : { type: 'detail', name: names }, {
    tone: done.warnings.length > 0 ? 'warn' : 'info',
    lines: [`${isUpdate ? 'Updated' : 'Installed'} ${names}.`, ...done.warnings],
  })
}

function discard(held: { current: string | null }): void {
  if (held.current !== null) call('packages.discard', { id: held.current }).catch(showError)
  held.current = null
}
