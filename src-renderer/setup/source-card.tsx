import type { RunnerStatus } from '@shared/runner'
import type { Source } from '@shared/setup'
import { VendorId } from '@shared/vendors'
import type { ReactNode } from 'react'
import { Button } from '../ui/button'
import { Callout } from '../ui/feedback'
import { useIsFetching } from './downloads'
import { ModelRows } from './model-rows'
import { OfferRow, offersOfOllama, offersOfRunner } from './offers'
import type { Actions } from './pages'
import { elsewhere, RecipientNote } from './recipient'

export const RUNNER_TITLE = 'Run a model on this computer'

export function SourceCard({
  source,
  rows,
  actions,
}: {
  source: Source
  rows: number
  actions: Actions
}): ReactNode {
  const { id, label, models, recipient, problem, key_variable } = source
  const hasOwnModel = models.some((model) => model.tools !== false && !elsewhere(model, recipient))
  const [offer] = offersOfOllama(source)
  const isFetching = useIsFetching()
  const vendor = VendorId.safeParse(id).data
  return (
    <section className="source" aria-label={label}>
      <header>
        <div className="row">
          <h3 className="grow truncate">
            {label} {key_variable && <span className="hint">with the key in {key_variable}</span>}
          </h3>
          {offer && (
            <Button look="quiet" onClick={() => actions.open({ type: 'pull', source: id })}>
              {hasOwnModel ? 'Download a model' : 'Other sizes'}
            </Button>
          )}
          {models.length > rows && (
            <Button look="quiet" onClick={() => actions.open({ type: 'models', source: id })}>
              All {models.length} models
            </Button>
          )}
          {problem && vendor && (
            <Button look="quiet" onClick={() => actions.open({ type: 'key', vendor })}>
              Paste a key
            </Button>
          )}
        </div>
        {(models.length > 0 || offer) && (
          <RecipientNote recipient={recipient} models={models.slice(0, rows)} />
        )}
      </header>
      {problem && !offer && <Callout tone="warn">{problem}</Callout>}
      {offer && !hasOwnModel && !isFetching && <OfferRow offer={offer} onWish={actions.fetch} />}
      <ModelRows
        source={source}
        models={models.slice(0, rows)}
        onPick={(model) => actions.choose({ source: id, model })}
      />
    </section>
  )
}

export function RunnerCard({ status, actions }: { status: RunnerStatus; actions: Actions }): ReactNode {
  const [offer] = offersOfRunner(status)
  return (
    <section className="source" aria-label={RUNNER_TITLE}>
      <header>
        <div className="row">
          <h3 className="grow truncate">{RUNNER_TITLE}</h3>
          <Button look="quiet" onClick={() => actions.open({ type: 'runner' })}>
            Other sizes and files
          </Button>
        </div>
        <RecipientNote recipient={null} />
      </header>
      {offer && <OfferRow offer={offer} onWish={actions.fetch} />}
      {status.state === 'missing' && <p className="hint">{status.detail}</p>}
    </section>
  )
}
