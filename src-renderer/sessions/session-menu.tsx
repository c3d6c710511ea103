import type { Session } from '@shared/sessions'
import { Braces, Ellipsis, FileText, GitFork, Pencil, ScrollText, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from '../ui/button'
import { showError } from '../ui/errors'
import { Menu, MenuAction, MenuSeparator } from '../ui/menu'
import { ask, exportSession, forkSession, titleOf } from './actions'

export function SessionMenu({ session, tabIndex }: { session: Session; tabIndex?: number }): ReactNode {
  return (
    <Menu
      trigger={
        <IconButton
          icon={Ellipsis}
          label={`Actions for ${titleOf(session)}`}
          title="Actions"
          tabIndex={tabIndex}
        />
      }
    >
      <MenuAction icon={Pencil} onSelect={() => ask({ type: 'rename', session })}>
        Rename…
      </MenuAction>
      <MenuAction icon={GitFork} onSelect={() => forkSession(session).catch(showError)}>
        Fork
      </MenuAction>
      <MenuAction icon={ScrollText} onSelect={() => ask({ type: 'audit', session })}>
        Audit…
      </MenuAction>
      <MenuAction icon={FileText} onSelect={() => exportSession(session, 'markdown').catch(showError)}>
        Export as Markdown
      </MenuAction>
      <MenuAction icon={Braces} onSelect={() => exportSession(session, 'json').catch(showError)}>
        Export as JSON
      </MenuAction>
      <MenuSeparator />
      <MenuAction icon={Trash2} onSelect={() => ask({ type: 'delete', session })}>
        Delete…
      </MenuAction>
    </Menu>
  )
}
