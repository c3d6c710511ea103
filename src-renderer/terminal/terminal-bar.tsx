import {
  Accessibility,
  ChevronDown,
  Copy,
  Ellipsis,
  Eraser,
  MessageSquarePlus,
  Plus,
  SquareTerminal,
  TextSelect,
  Trash2,
} from 'lucide-react'
import { Tabs } from 'radix-ui'
import { type ReactNode, useEffect, useRef } from 'react'
import { showTerminal } from '../layout/store'
import { announce } from '../ui/announce'
import { Button, IconButton } from '../ui/button'
import { Menu, MenuAction, MenuSeparator } from '../ui/menu'
import { openTab, screenOf, selectTab, setScreenReader, type Tab, useTabs } from './tabs'

interface TerminalBarProps {
  workspace: string
  active: Tab | undefined
  onClose(tab: Tab): void
}

export function TerminalBar({ workspace, active, onClose }: TerminalBarProps): ReactNode {
  const tabs = useTabs((state) => state.tabs).filter((tab) => tab.workspace === workspace)
  const list = useRef<HTMLDivElement>(null)
  useEffect(() => {
    list.current
      ?.querySelector('[aria-selected="true"]')
      ?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  }, [active?.id])
  return (
    <header className="row">
      {tabs.length > 0 && (
        <Tabs.List ref={list} className="terminal-tabs" aria-label="Terminals">
          {tabs.map((tab) => (
            <Tabs.Trigger
              key={tab.id}
              value={tab.id}
              title={tab.title || undefined}
              aria-keyshortcuts="Delete"
              onClick={() => selectTab(workspace, tab.id, true)}
              onAuxClick={({ button }) => button === 1 && onClose(tab)}
              onKeyDown={({ key }) => key === 'Delete' && onClose(tab)}
            >
              <SquareTerminal />
              {tab.name}
              {tab.state === 'exited' && <span className="hint">exited</span>}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
      )}
      <IconButton icon={Plus} label="New terminal" onClick={() => openTab(workspace)} />
      <span className="grow" />
      {active?.hasSelection ? (
        <Button
          look="quiet"
          icon={MessageSquarePlus}
          className="terminal-quote"
          title="The model sees nothing else of the terminal"
          onClick={() => screenOf(active.id)?.quoteSelection()}
        >
          <span>Add the selection to the message</span>
        </Button>
      ) : (
        <span className="terminal-way-out hint">F6 leaves</span>
      )}
      {active && <TerminalMenu tab={active} />}
      {active && <IconButton icon={Trash2} label={`Close ${active.name}`} onClick={() => onClose(active)} />}
      <IconButton icon={ChevronDown} label="Hide the terminal" onClick={() => showTerminal(false)} />
    </header>
  )
}

function TerminalMenu({ tab }: { tab: Tab }): ReactNode {
  const screenReader = useTabs((state) => state.screenReader)
  const screen = screenOf(tab.id)

  function toggleScreenReader(): void {
    setScreenReader(!screenReader)
    announce(`The screen-reader mode is ${screenReader ? 'off' : 'on'}.`)
  }

  return (
    <Menu align="end" trigger={<IconButton icon={Ellipsis} label="Terminal menu" />}>
      {tab.hasSelection && (
        <MenuAction icon={Copy} onSelect={() => screen?.copySelection()}>
          Copy the selection
        </MenuAction>
      )}
      <MenuAction icon={TextSelect} onSelect={() => screen?.selectVisible()}>
        Select the visible lines
      </MenuAction>
      <MenuAction icon={TextSelect} onSelect={() => screen?.xterm.selectAll()}>
        Select all
      </MenuAction>
      <MenuAction icon={Eraser} onSelect={() => screen?.xterm.clear()}>
        Clear
      </MenuAction>
      <MenuSeparator />
      <MenuAction icon={Accessibility} onSelect={toggleScreenReader}>
        {`Turn the screen-reader mode ${screenReader ? 'off' : 'on'}`}
      </MenuAction>
    </Menu>
  )
}
