import { dataUrl, type UserBody } from '@shared/messages'
import { SquareSlash } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { Card } from './card'
import { MessageActions } from './message-actions'
import { Output } from './output'

export const UserMessage = memo(function UserMessage(props: { seq: number; body: UserBody }): ReactNode {
  const { images, text, command } = props.body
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
        {command && (
          <div className="hint">
            <Card icon={SquareSlash} title={`Sent from ${command.source}`}>
              <Output text={command.sent} />
            </Card>
          </div>
        )}
      </div>
      <MessageActions {...props} />
    </article>
  )
})
