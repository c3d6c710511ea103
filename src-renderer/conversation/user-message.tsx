import { dataUrl, type UserBody } from '@shared/messages'
import { memo, type ReactNode } from 'react'
import { MessageActions } from './message-actions'

export const UserMessage = memo(function UserMessage(props: { seq: number; body: UserBody }): ReactNode {
  const { images, text } = props.body
  return (
    <article className="user-message" aria-label="Your message">
      <div className="user-content grow">
        {images.length > 0 && (
          <div className="row">
            {images.map((image, index) => (
              <img key={index} src={dataUrl(image)} alt={`Attached image ${index + 1}`} />
            ))}
          </div>
        )}
        <p className="verbatim" dir="auto">
          {text}
        </p>
      </div>
      <MessageActions {...props} />
    </article>
  )
})
