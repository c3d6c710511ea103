import { X } from 'lucide-react'
import { Tabs } from 'radix-ui'
import type { ReactNode } from 'react'
import { ChangesPanel } from '../changes/changes-panel'
import { FilesPanel } from '../files/files-panel'
import { JobsPanel } from '../jobs/jobs-panel'
import { TodosPanel } from '../todos/todos-panel'
import { IconButton } from '../ui/button'
import { Contained } from './contained'
import { type PanelTab, showPanel } from '../layout/store'

interface SidePanelProps {
  workspace: string
  tab: PanelTab
  /** Only a session has work to show here. */
  hasWork: boolean
}

export function SidePanel({ workspace, tab, hasWork }: SidePanelProps): ReactNode {
  return (
    <Tabs.Root
      className="side-panel"
      value={tab}
      onValueChange={(value) => showPanel(value === 'files' ? 'files' : 'work')}
    >
      <div className="side-panel-bar row">
        <Tabs.List className="row grow" aria-label="Side panel">
          {hasWork && (
            <Tabs.Trigger value="work" data-pane-focus={tab === 'work' || undefined}>
              Work
            </Tabs.Trigger>
          )}
          <Tabs.Trigger value="files">Files</Tabs.Trigger>
        </Tabs.List>
        <IconButton icon={X} label="Hide the side panel" onClick={() => showPanel(null)} />
      </div>
      <Tabs.Content value="work" className="work-panel" tabIndex={-1}>
        <Contained noun="session’s work">
          <TodosPanel />
          <JobsPanel />
          <ChangesPanel />
        </Contained>
      </Tabs.Content>
      <Tabs.Content value="files" tabIndex={-1}>
        <Contained noun="list of files" subject={workspace}>
          <FilesPanel workspace={workspace} />
        </Contained>
      </Tabs.Content>
    </Tabs.Root>
  )
}
