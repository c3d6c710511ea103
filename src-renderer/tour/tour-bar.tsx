import type { SessionView } from '@shared/session-operations'
import { nextStage, TOUR_LINES, TOUR_MODEL, TOUR_STAGES } from '@shared/tour'
import { ArrowRight, Clapperboard, RotateCcw, Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { ArmedButton, ReverseButton } from '../changes/reverse-button'
import { useChanges } from '../changes/store'
import { isWorking, useConversation } from '../conversation/store'
import { useSettings } from '../settings/store'
import { Button, IconButton } from '../ui/button'
import { showError } from '../ui/errors'
import { useWorkspaces } from '../workspaces/store'
import { askFor, startTour } from './start'
import './tour.css'

function useTour(): SessionView | null {
  return useConversation(({ view }) => (view?.session.model === TOUR_MODEL ? view : null))
}

/** Above the conversation, where neither scrolling nor an approval can hide it. */
export function TourLabel(): ReactNode {
  if (!useTour()) return null
  return (
    <p className="tour-label row" role="note">
      <Clapperboard className="accent" />
      <span>
        <strong>This tour is a script, not a model.</strong> The tools, approvals and undo are real, and work
        on a copy of a sample folder.
      </span>
    </p>
  )
}

/** The next step, as one click. */
export function TourBar(): ReactNode {
  const view = useTour()
  const working = useConversation(isWorking)
  const hasModel = useSettings(({ settings }) => Boolean(settings?.models.length))
  const command = useChanges(({ groups }) =>
    [...groups.calls.values()].findLast(({ tool, standing }) => tool === 'shell_execute' && standing > 0),
  )
  if (!view || working) return null
  const stage = nextStage(view.messages.items.map(({ body }) => body))
  return (
    <section className="tour-bar row" aria-label="Tour">
      <span className="grow hint">
        {stage ? `Step ${TOUR_STAGES.indexOf(stage) + 1} of ${TOUR_STAGES.length}` : 'End of the tour'}
      </span>
      <IconButton
        icon={RotateCcw}
        label="Start again in a fresh copy"
        onClick={() => startTour().catch(showError)}
      />
      <Button look={stage ? 'quiet' : 'primary'} onClick={() => useWorkspaces.setState({ current: null })}>
        {hasModel ? 'Leave the tour' : 'Choose a model'}
      </Button>
      {stage === 'check' && command ? (
        <ReverseButton
          look="primary"
          icon={Undo2}
          action="undo"
          scope={{ turn: command.turn, call: command.callId }}
        >
          Undo the command
        </ReverseButton>
      ) : (
        stage && (
          <ArmedButton look="primary" subject={stage} onClick={() => askFor(view.session.id, stage)}>
            {TOUR_LINES[stage]}
            <ArrowRight />
          </ArmedButton>
        )
      )}
    </section>
  )
}
