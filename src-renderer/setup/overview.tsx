import { ChevronRight, Cpu, KeyRound, type LucideIcon, Play, Plus, RefreshCw } from 'lucide-react'
import type { ReactNode } from 'react'
import { openSettings } from '../settings/store'
import { startTour } from '../tour/start'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { Callout, Spinner } from '../ui/feedback'
import { useIsFetching } from './downloads'
import type { Actions } from './pages'
import { RUNNER_TITLE, RunnerCard, SourceCard } from './source-card'
import { lookAround, useFindings } from './store'
import '../ui/whole-button.css'

/** The models that show before "All models", over all sources. */
const ROOM_FOR_ROWS = 6

interface OverviewProps {
  actions: Actions
  inSettings: boolean
  children: ReactNode
}

export function Overview({ actions, inSettings, children }: OverviewProps): ReactNode {
  const { servers, keys, runner } = useFindings()
  const sources = [...(servers.value ?? []), ...(keys.value ?? [])]
  const rows = Math.min(Math.max(Math.floor(ROOM_FOR_ROWS / sources.length), 1), 3)
  const isLooking = servers.pending || keys.pending
  const hasLooked = [servers, keys].every(({ value, error }) => value ?? error)
  const isEmpty = hasLooked && sources.every(({ models, offers }) => models.length + offers.length === 0)
  const isFetching = useIsFetching()
  const leadingRunner =
    isEmpty && !isFetching && runner.value?.state !== 'unsupported' ? runner.value : undefined
  const found = sources.length > 0 ? 'Found on this computer' : 'Found no running model server and no key'
  return (
    <>
      <div className="findings row">
        <p className="grow hint" role="status">
          {hasLooked ? found : 'Looking for model servers and keys…'}
        </p>
        <Button look="quiet" onClick={lookAround}>
          {isLooking ? <Spinner /> : <RefreshCw />} Look again
        </Button>
      </div>
      {[...new Set([servers.error, keys.error])].map(
        (error) =>
          error && (
            <Callout key={error} tone="bad">
              {error}
            </Callout>
          ),
      )}
      {sources.map((source) => (
        <SourceCard key={source.id} source={source} rows={rows} actions={actions} />
      ))}
      {leadingRunner && <RunnerCard status={leadingRunner} actions={actions} />}
      <div>
        <Way
          icon={KeyRound}
          title="Paste a provider's key"
          hint="Anthropic, OpenAI and others"
          onClick={() => actions.open({ type: 'key', vendor: 'anthropic' })}
        />
        {!leadingRunner && (
          <Way
            icon={Cpu}
            title={RUNNER_TITLE}
            hint="No account needed"
            onClick={() => actions.open({ type: 'runner' })}
          />
        )}
        {!inSettings && (
          <>
            <Way
              icon={Plus}
              title="Add a model"
              hint="Any server, with every setting"
              onClick={() => openSettings({ type: 'new-model' })}
            />
            <TourWay />
          </>
        )}
        {children}
      </div>
    </>
  )
}

export function TourWay(): ReactNode {
  return (
    <Way
      icon={Play}
      title="Take the tour"
      hint="Two minutes, no model needed"
      onClick={() => startTour().catch(showError)}
    />
  )
}

interface WayProps {
  icon: LucideIcon
  title: string
  hint: string
  onClick(): void
}

export function Way({ icon: Icon, title, hint, onClick }: WayProps): ReactNode {
  return (
    <div className="list-item way has-whole-button">
      <Icon />
      <button className="whole-button" aria-description={hint} onClick={onClick}>
        {title}
      </button>
      <span className="grow truncate hint">{hint}</span>
      <ChevronRight />
    </div>
  )
}
