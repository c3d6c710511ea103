import { Plus, Search } from 'lucide-react'
import type { ReactNode } from 'react'
import { MenuAction } from '../../ui/menu'
import { openSettings } from '../store'

/** For a menu of models: the ways to get another. */
export function NewModelActions(): ReactNode {
  return (
    <>
      <MenuAction icon={Search} onSelect={() => openSettings({ type: 'find-model' })}>
        Find or download…
      </MenuAction>
      <MenuAction icon={Plus} onSelect={() => openSettings({ type: 'new-model' })}>
        Add a model…
      </MenuAction>
    </>
  )
}
