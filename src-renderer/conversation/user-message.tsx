import { dataUrl, type UserBody } from '@shared/messages'
import { memo, type ReactNode } from 'react'

export const UserMessage = memo(function UserMessage({ body }: { body: UserBody }): ReactNode {
  return (
    <article className="user-message" aria-label="Your message">
      {body.images.length > 0 && (
        <div className="row">
          {body.images.map((image, index) => (
            <img key={index} src={dataUrl(image)} alt={`Attached image ${index + 1}`} />
          ))}
        </div>
      )}
      <p className="verbatim" dir="auto">
        {body.text}
      </p>
    </article>
  )
})
