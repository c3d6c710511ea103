import { dataUrl, type Image } from '@shared/messages'
import { type ReactNode, useState } from 'react'
import { Modal } from '../../ui/modal'

export function Images({ images, title }: { images: Image[]; title: string }): ReactNode {
  const [enlarged, setEnlarged] = useState<Image | null>(null)
  return (
    <div className="card-images row">
      {images.map((image, index) => (
        <button
          key={index}
          title="Enlarge"
          aria-label={`Enlarge image ${index + 1}`}
          onClick={() => setEnlarged(image)}
        >
          <img src={dataUrl(image)} alt={`Image ${index + 1}`} />
        </button>
      ))}
      {enlarged && <Enlarged image={enlarged} title={title} onClose={() => setEnlarged(null)} />}
    </div>
  )
}

function Enlarged({ image, title, onClose }: { image: Image; title: string; onClose(): void }): ReactNode {
  const [isFullSize, setFullSize] = useState(false)
  return (
    <Modal title={title} size="full" onClose={onClose}>
      <div className="enlarged-image">
        <button
          aria-label="Full size"
          aria-pressed={isFullSize}
          data-first-focus
          onClick={() => setFullSize(!isFullSize)}
        >
          <img src={dataUrl(image)} alt={title} />
        </button>
      </div>
    </Modal>
  )
}
