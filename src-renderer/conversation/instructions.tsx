import { ClipboardList } from 'lucide-react'
import type { ReactNode } from 'react'
import { Card } from './card'
import { Output } from './output'

/** What a child session was told. Loom or a model wrote it, and it is long, so it starts folded. */
export function Instructions({ text, isFirst }: { text: string; isFirst: boolean }): ReactNode {
  return (
    <Card icon={ClipboardList} title={isFirst ? 'Instructions' : 'Further instructions'} unfolded={!isFirst}>
      <Output text={text} />
    </Card>
  )
}
