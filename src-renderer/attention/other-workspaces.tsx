import { type Attention, isUnread } from '@shared/attention'
import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import { Row, RowList } from '../sessions/row-list'
import { IconButton } from '../ui/button'
import { folderName } from '../ui/format'
import { markRead } from './follow'
import { byUrgency, lookOf } from './looks'
import { goTo } from './moves'
import { useAttention } from './store'

/** What runs, waits or is unread beyond this workspace. */
export function OtherWorkspaces({ workspace }: { workspace: string }): ReactNode {
  const all = useAttention((state) => state.items)
  const items = all?.filter((item) => item.workspace !== workspace).toSorted(byUrgency) ?? []
  if (items.length === 0) return null
  return (
    <RowList label="Other workspaces" items={items} openId={null}>
      {(item, isTabStop) => <OtherRow key={item.id} item={item} isTabStop={isTabStop} />}
    </RowList>
  )
}

function OtherRow({ item, isTabStop }: { item: Attention; isTabStop: boolean }): ReactNode {
  const { id, title, workspace, task } = item
  const look = lookOf(item)
  return (
    <Row
      {...{ id, title, look, isTabStop }}
      detail={[look.label, folderName(workspace), task && 'task'].filter(Boolean).join(' · ')}
      hint={workspace}
      isUnread={isUnread(item)}
      onOpen={() => goTo(id)}
    >
      {isUnread(item) && (
        <IconButton
          icon={Check}
          label={`Mark ${title} as read`}
          title="Mark as read"
          tabIndex={isTabStop ? 0 : -1}
          onClick={() => markRead(id)}
        />
      )}
    </Row>
  )
}
