import { contextInWords, limitInWords, percent, usageFigures } from '@shared/context-words'
import type { ContextUse } from '@shared/sessions'
import { FoldVertical } from 'lucide-react'
import type { ReactNode } from 'react'
import { compactSession } from '../conversation/resume'
import { isWorking, useConversation } from '../conversation/store'
import { openSettings, useWorkspaceSettings } from '../settings/store'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { Figures } from '../ui/figures'
import { ClosesPopover, Popover } from '../ui/popover'

const SHORT = new Intl.NumberFormat('en-US', { notation: 'compact' })

/** `window` is the model's, for the time before it has answered. */
export function ContextMeter({ window }: { window: number | undefined }): ReactNode {
  const context = useConversation(({ view }) => view?.session.context ?? null)
  const reading = context && shortReading(context)
  const label = reading ? `Context: ${reading} used` : 'Context'
  const trigger = (
    <Button look="quiet" className="context-meter" aria-label={label} title={label}>
      {context?.window !== null && <Pie share={context ? context.used / context.window : 0} />}
      {context?.window === null ? (
        <span>
          {SHORT.format(context.used)}
          <span className="context-unit"> tokens</span>
        </span>
      ) : (
        reading
      )}
    </Button>
  )
  return (
    <Popover trigger={trigger} label="Context and cost" className="context-popover stack">
      <Details context={context} window={window} />
    </Popover>
  )
}

function shortReading({ used, window }: ContextUse): string {
  return window === null ? `${SHORT.format(used)} tokens` : percent(used, window)
}

/** A ring would pass for a spinner. */
function Pie({ share }: { share: number }): ReactNode {
  return (
    <svg className="context-pie" viewBox="0 0 16 16" aria-hidden>
      <circle cx="8" cy="8" r="6.5" />
      <circle cx="8" cy="8" r="2.5" pathLength="1" strokeDasharray={`${share} 1`} />
    </svg>
  )
}

function Details({ context, window }: { context: ContextUse | null; window: number | undefined }): ReactNode {
  const session = useConversation(({ view }) => view?.session)
  const working = useConversation(isWorking)
  const limit = useWorkspaceSettings()?.spending_limit ?? {}
  const isSizeKnown = (context ? context.window : window) != null
  return (
    <>
      <section>
        <h3>Context</h3>
        <p>{contextInWords(context, window)}</p>
        <p className="hint">
          {isSizeKnown
            ? 'Before it fills, Loom folds old tool output and summarises old turns. Nothing is deleted.'
            : 'Give the model’s context window in Settings, so that Loom can make room in time.'}
        </p>
      </section>
      <section>
        <h3>This session</h3>
        <Figures
          figures={[
            ...(session ? usageFigures(session) : []),
            { label: 'Spending limit', value: limitInWords(limit) },
          ]}
        />
      </section>
      <div className="row">
        <ClosesPopover>
          <Button
            icon={FoldVertical}
            disabled={!session?.turns || working}
            title={working ? 'Wait for the turn to end, or stop it' : 'Or type /compact, and what to keep'}
            onClick={() => session && compactSession(session.id).catch(showError)}
          >
            Compact now
          </Button>
        </ClosesPopover>
        <span className="grow" />
        <ClosesPopover>
          <Button look="quiet" onClick={() => openSettings({ type: 'spending' })}>
            Spending limit…
          </Button>
        </ClosesPopover>
      </div>
    </>
  )
}
