import type { ModelEntry, ModelFacts, Price } from '@shared/settings'
import type { ReactNode } from 'react'
import { counted, dollars } from '@shared/words'
import { startDownload, useIsFetching } from '../../setup/downloads'
import { Button } from '../../ui/button'
import { showError } from '../../ui/errors'
import { openSettings } from '../store'
import { useFacts } from './use-facts'

export function ModelAbilities({ model }: { model: ModelEntry }): ReactNode {
  // A download that ends may have brought what was missing.
  const { facts, error, isUnreachable } = useFacts(model, undefined, useIsFetching())
  if (!error) return <p className="hint">{facts ? inWords(facts) : 'Finding out what it can do…'}</p>
  const { provider, model: source } = model.settings
  const download = (): Promise<void> =>
    startDownload({ source }).then(() => openSettings({ type: 'find-model' }))
  return (
    <>
      <p className="hint warn">{error}</p>
      {provider === 'builtin' && (isUnreachable || /^(hf|https?):/.test(source)) && (
        <Button className="model-download" onClick={() => download().catch(showError)}>
          Download what is missing
        </Button>
      )}
    </>
  )
}

export function priceInWords({ input, output }: Price): string {
  return input + output === 0 ? 'free' : `${dollars(input)} in, ${dollars(output)} out, per million tokens`
}

/** What nobody has said is left out, but for the context, which Loom needs to know. */
function inWords({ context_window, vision, tools, thinking, price }: ModelFacts): string {
  const either = (fact: boolean | undefined, yes: string, no: string): string | false =>
    fact !== undefined && (fact ? yes : no)
  return [
    context_window ? `Context of ${counted(context_window, 'token')}` : 'Context size not known',
    either(vision, 'vision', 'no vision'),
    either(tools, 'tools', 'calls as text'),
    either(thinking, 'thinking', 'no thinking'),
    price && priceInWords(price),
  ]
    .filter(Boolean)
    .join(' · ')
}
