import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { NEEDS_YOU } from '../tasks/looks'
import { Button, IconButton } from '../ui/button'
import { LookIcon } from '../ui/look'
import { goTo } from './moves'
import { type AttentionToast, dismissToast, useAttentionToasts } from './toast-store'
import './attention.css'

const MAX_TOASTS = 3

export function AttentionToasts(): ReactNode {
  const toasts = useAttentionToasts((state) => state.toasts)
  const waits = ({ look }: AttentionToast): number => Number(look === NEEDS_YOU)
  // What waits is never pushed out by what has only ended.
  return toasts
    .toSorted((a, b) => waits(a) - waits(b))
    .slice(-MAX_TOASTS)
    .map(({ id, subject, look, text }) => (
      <div key={id} className="toast attention-toast row" role="status">
        <LookIcon look={look} />
        <p className="grow">
          <strong>
            {subject}: {look.label.toLowerCase()}
          </strong>
          <span className="truncate" dir="auto" title={text}>
            {text}
          </span>
        </p>
        <Button onClick={() => goTo(id)}>Open</Button>
        <IconButton icon={X} label="Dismiss" onClick={() => dismissToast(id)} />
      </div>
    ))
}
