import { dataUrl, type Enclosure } from '@shared/messages'
import { Paperclip, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Card } from '../conversation/card'
import { Output } from '../conversation/output'
import './attachments.css'

/** Under a sent message: what the model got for each file. */
export function Enclosures({ enclosed = [] }: { enclosed?: Enclosure[] }): ReactNode {
  if (enclosed.length === 0) return null
  return (
    <div className="enclosures hint">
      {enclosed.map(({ name, sent, image, problem }, index) => (
        <Card
          key={index}
          icon={problem ? TriangleAlert : Paperclip}
          title={problem ? `${name} · ${problem}` : name}
        >
          {image ? <img src={dataUrl(image)} alt={name} /> : <Output text={sent} />}
        </Card>
      ))}
    </div>
  )
}
