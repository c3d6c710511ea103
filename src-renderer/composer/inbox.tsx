import { Clock } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted } from '@shared/words'
import { useConversation } from '../conversation/store'

export function Inbox(): ReactNode {
  const inbox = useConversation((state) => state.view?.inbox)
  if (!inbox?.length) return null
  return (
    <ul className="inbox" aria-label="Waiting messages">
      {inbox.map(({ id, body }) => (
        <li key={id} className="row">
          <Clock />
          <span className="grow truncate" title={body.text}>
            {body.text || (body.role === 'user' && counted(body.images.length, 'image'))}
          </span>
          <span className="hint">Waits for the next step</span>
        </li>
      ))}
    </ul>
  )
}
