import type { AnyReview } from '@shared/packages'
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react'
import { ReviewOfSkills } from '../../skills/skills-review'
import { Modal } from '../../ui/modal'
import { closeInstall, type InstallStart } from '../store'
import { Review } from './review'
import { NO_SOURCE, type Source, sourceOfFile, sourceOfOrigin } from './source'
import { SourceForm } from './source-form'
import { useInstall } from './use-install'
import './install.css'

export function InstallDialog({ start }: { start: InstallStart }): ReactNode {
  const [source, setSource] = useState(() => firstSource(start))
  const { stage, fetchReview, accept, cancel } = useInstall()
  const onOpen = useEffectEvent(() => start.type !== 'form' && fetchReview(source))
  useEffect(() => void onOpen(), [])
  const updating = start.type === 'update' ? start.name : null

  if (stage.type === 'review' || stage.type === 'installing') {
    const { review } = stage
    const controls = {
      installing: stage.type === 'installing',
      error: stage.type === 'review' ? stage.error : undefined,
      onBack: cancel,
    }
    return (
      <Modal title={`Review ${subjectOf(review)}`} size="large" onClose={closeInstall}>
        {'skills' in review ? (
          <ReviewOfSkills
            key={review.id}
            review={review}
            onAccept={(skills) => accept(review, skills)}
            {...controls}
          />
        ) : (
          <Review
            key={review.id}
            review={review}
            updating={updating}
            onAccept={() => accept(review)}
            {...controls}
          />
        )}
      </Modal>
    )
  }
  return (
    <Modal title={updating ? `Update ${updating}` : 'Install a package'} size="form" onClose={closeInstall}>
      <SourceForm
        source={source}
        fetching={stage.type === 'fetching' ? stage.id : null}
        error={stage.type === 'form' ? stage.error : undefined}
        onChange={setSource}
        onSubmit={fetchReview}
        onCancel={cancel}
      />
    </Modal>
  )
}

function subjectOf(review: AnyReview): string {
  if (!('skills' in review)) return review.definition.name
  const [first, second] = review.skills
  return first && !second ? `the skill ${first.name}` : `${review.skills.length} skills`
}

function firstSource(start: InstallStart): Source {
  if (start.type === 'update')
    return { ...sourceOfOrigin(start.origin), skills: start.isSkill ? [start.name] : undefined }
  return start.type === 'drop' ? { ...NO_SOURCE, ...sourceOfFile(start.file) } : NO_SOURCE
}
