import { type ReactNode, useEffect, useEffectEvent, useState } from 'react'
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
    return (
      <Modal title={`Review ${review.definition.name}`} size="large" onClose={closeInstall}>
        <Review
          key={review.id}
          review={review}
          updating={updating}
          installing={stage.type === 'installing'}
          error={stage.type === 'review' ? stage.error : undefined}
          onAccept={() => accept(review)}
          onBack={cancel}
        />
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

function firstSource(start: InstallStart): Source {
  if (start.type === 'update') return sourceOfOrigin(start.origin)
  return start.type === 'drop' ? { ...NO_SOURCE, ...sourceOfFile(start.file) } : NO_SOURCE
}
