import { ArrowLeft } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { IconButton } from '../ui/button'
import { Callout, Loading } from '../ui/feedback'
import { KeyForm } from './key-form'
import { ModelSearch } from './model-rows'
import { OllamaOffers, RunnerOffers } from './offers'
import type { Actions, Page } from './pages'
import { RecipientNote } from './recipient'
import { RUNNER_TITLE } from './source-card'
import { useFindings } from './store'

interface PageViewProps {
  page: Page
  actions: Actions
  onBack(): void
}

export function PageView({ page, actions, onBack }: PageViewProps): ReactNode {
  const { servers, keys, runner } = useFindings()
  if (page.type === 'key') {
    return (
      <Frame title="Paste a provider's key" onBack={onBack}>
        <KeyForm first={page.vendor} onChoose={actions.choose} />
      </Frame>
    )
  }
  if (page.type === 'runner') {
    const { value: status, error } = runner
    return (
      <Frame title={RUNNER_TITLE} onBack={onBack}>
        {error && <Callout tone="bad">{error}</Callout>}
        {!status && !error && <Loading>Checking this computer…</Loading>}
        {status?.state === 'unsupported' && <Callout tone="warn">{status.detail}</Callout>}
        {status && status.state !== 'unsupported' && (
          <>
            <RecipientNote recipient={null} />
            <RunnerOffers status={status} onWish={actions.fetch} />
          </>
        )}
      </Frame>
    )
  }
  const source = [...(servers.value ?? []), ...(keys.value ?? [])].find(({ id }) => id === page.source)
  return (
    <Frame
      title={page.type === 'pull' ? 'Download a model with Ollama' : (source?.label ?? 'Models')}
      onBack={onBack}
    >
      {source ? (
        <RecipientNote recipient={source.recipient} models={page.type === 'models' ? source.models : []} />
      ) : (
        <Callout tone="warn">It no longer answers. Start it, then go back and look again.</Callout>
      )}
      {source && page.type === 'pull' && <OllamaOffers source={source} onWish={actions.fetch} />}
      {source &&
        page.type === 'models' &&
        (source.problem ? (
          <Callout tone="warn">{source.problem}</Callout>
        ) : (
          <ModelSearch source={source} onPick={(model) => actions.choose({ source: source.id, model })} />
        ))}
    </Frame>
  )
}

function Frame({
  title,
  onBack,
  children,
}: {
  title: string
  onBack(): void
  children: ReactNode
}): ReactNode {
  const frame = useRef<HTMLElement>(null)
  useEffect(() => {
    const first =
      frame.current?.querySelector<HTMLElement>('[type=password], [type=search]') ??
      frame.current?.querySelector('button')
    first?.focus()
  }, [])
  return (
    <section ref={frame} className="stack" aria-label={title}>
      <div className="row">
        <IconButton icon={ArrowLeft} label="Back" onClick={onBack} />
        <h3>{title}</h3>
      </div>
      {children}
    </section>
  )
}
