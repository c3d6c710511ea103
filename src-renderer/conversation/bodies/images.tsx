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
      {enlarged && (
        <Modal title={title} size="full" onClose={() => setEnlarged(null)}>
          <div className="enlarged-image" tabIndex={-1} data-first-focus>
            <img src={dataUrl(enlarged)} alt={title} />
          </div>
        </Modal>
      )}
    </div>
  )
}
