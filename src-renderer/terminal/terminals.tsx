import { RotateCw, SquareTerminal } from 'lucide-react'
import { Tabs } from 'radix-ui'
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react'
import { call } from '../client/call'
import { ActionDialog } from '../ui/action-dialog'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { Callout, Failed, Loading, Placeholder } from '../ui/feedback'
import {
  activeTab,
  attachTabs,
  closeTab,
  openTab,
  restartTab,
  screenOf,
  selectTab,
  type Tab,
  useTabs,
} from './tabs'
import { TerminalBar } from './terminal-bar'
import './terminals.css'

export function Terminals({ workspace }: { workspace: string }): ReactNode {
  const tab = useTabs((state) => activeTab(state, workspace))
  const problem = useTabs((state) => state.problem)
  const [closing, setClosing] = useState<{ tab: Tab; command: string } | null>(null)
  useEffect(() => attachTabs(workspace), [workspace])
  useFocusOnRequest(closing ? undefined : tab?.id)

  async function askToClose(tab: Tab): Promise<void> {
    const busy = (await call('terminals.busy', {})).items.find(({ id }) => id === tab.id)
    if (busy) setClosing({ tab, command: busy.command })
    else await closeTab(tab)
  }

  return (
    <Tabs.Root
      className="terminals"
      value={tab?.id ?? ''}
      onValueChange={(id) => selectTab(workspace, id, false)}
    >
      <TerminalBar
        workspace={workspace}
        active={tab}
        onClose={(tab) => void askToClose(tab).catch(showError)}
      />
      {tab ? (
        <Tabs.Content value={tab.id} tabIndex={-1}>
          {problem && <Callout tone="bad">{problem}</Callout>}
          <ScreenHost id={tab.id} />
          <div role="status">{tab.state === 'exited' && <Exited tab={tab} />}</div>
        </Tabs.Content>
      ) : (
        <NoTerminal workspace={workspace} />
      )}
      {closing && (
        <ActionDialog
          title={`Close ${closing.tab.name}?`}
          verb="Close and end it"
          look="danger"
          action={() => closeTab(closing.tab)}
          onClose={() => setClosing(null)}
        >
          <p>
            <code>{closing.command}</code> is still running in this terminal, and ends with it.
          </p>
        </ActionDialog>
      )}
    </Tabs.Root>
  )
}

/** The last request that was served. It outlives the pane, which "New terminal" may open only after asking. */
let focused = 0

function useFocusOnRequest(id: string | undefined): void {
  const focuses = useTabs((state) => state.focuses)
  useEffect(() => {
    if (id === undefined || focuses === focused) return
    focused = focuses
    screenOf(id)?.xterm.focus()
  }, [id, focuses])
}

function ScreenHost({ id }: { id: string }): ReactNode {
  const host = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => (host.current ? screenOf(id)?.showIn(host.current) : undefined), [id])
  return <div ref={host} className="terminal-screen" data-terminal />
}

function Exited({ tab }: { tab: Tab }): ReactNode {
  const { exit_code: code } = tab
  return (
    <p className="terminal-exit row">
      <span className="grow truncate">
        {code === null
          ? 'The shell was killed.'
          : `The shell exited${code === 0 ? '' : ` with code ${code}`}.`}
      </span>
      <Button icon={RotateCw} onClick={() => restartTab(tab)}>
        Restart <kbd aria-hidden>↵</kbd>
      </Button>
    </p>
  )
}

function NoTerminal({ workspace }: { workspace: string }): ReactNode {
  const { isOpening, problem } = useTabs()
  if (isOpening) return <Loading>Starting your shell…</Loading>
  if (problem)
    return <Failed title="The terminal did not start" error={problem} retry={() => openTab(workspace)} />
  return (
    <Placeholder
      icon={SquareTerminal}
      title="No terminal is open"
      action={<Button onClick={() => openTab(workspace)}>Open a terminal</Button>}
    >
      Your own shell, in this workspace.
    </Placeholder>
  )
}
