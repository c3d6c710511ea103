import { mentionOf } from '@shared/mentions'
import { dataUrl, type UserBody } from '@shared/messages'
import { SquareSlash } from 'lucide-react'
import { Fragment, memo, type ReactNode } from 'react'
import { Enclosures } from '../composer/enclosures'
import { PathLink } from '../files/path-link'
import { tabStopIfScrolling } from '../ui/tab-stop'
import { Card } from './card'
import { MessageActions } from './message-actions'
import { Output } from './output'
import { patternOf } from './rows'

export const UserMessage = memo(function UserMessage(props: { seq: number; body: UserBody }): ReactNode {
  const { images, command, enclosed } = props.body
  return (
    <article className="user-message" aria-label="Your message" tabIndex={-1}>
      <div ref={tabStopIfScrolling} className="user-content grow">
        {images.length > 0 && (
          <div className="row">
            {images.map((image, index) => (
              <img key={index} src={dataUrl(image)} alt={`Attached image ${index + 1}`} />
            ))}
          </div>
        )}
        <p className="verbatim" dir="auto">
          <WithMentions {...props.body} />
        </p>
        {command && (
          <div className="hint">
            <Card icon={SquareSlash} title={`Sent from ${command.source}`}>
              <Output text={command.sent} />
            </Card>
          </div>
        )}
        <Enclosures enclosed={enclosed} />
      </div>
      <MessageActions {...props} />
    </article>
  )
})

/** Only an `@` for which a file was sent counts as a mention. */
function WithMentions({ text, enclosed = [] }: UserBody): ReactNode {
  const paths = new Map(enclosed.map(({ name }) => [mentionOf(name), name]))
  const pattern = patternOf([...paths.keys()].sort((a, b) => b.length - a.length))
  if (!pattern) return text
  return text.split(new RegExp(`(?<=^|[\\s(])(${pattern.source})`, 'u')).map((piece, index) => {
    const path = index % 2 === 1 ? paths.get(piece) : undefined
    if (path === undefined) return <Fragment key={index}>{piece}</Fragment>
    return (
      <bdi key={index} className="mention">
        <PathLink text={path}>{piece}</PathLink>
      </bdi>
    )
  })
}
