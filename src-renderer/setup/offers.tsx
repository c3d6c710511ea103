import type { RunnerStatus } from '@shared/runner'
import type { Source } from '@shared/setup'
import { Download, FileUp } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { sizeInWords } from '@shared/words'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { Field } from '../ui/fields'
import type { Wish } from './downloads'

export interface Offer {
  wish: Wish
  label: string
  bytes: number
  needs_bytes: number
  too_large: boolean
  recommended: boolean
  downloaded_bytes?: number
}

type OnWish = (wish: Wish) => void

const recommendedFirst = (offers: Offer[]): Offer[] =>
  offers.toSorted((a, b) => Number(b.recommended) - Number(a.recommended))

export function offersOfOllama({ offers }: Source): Offer[] {
  return recommendedFirst(offers.map(({ model, ...offer }) => ({ ...offer, label: model, wish: { model } })))
}

export function offersOfRunner({ models, memory_bytes }: RunnerStatus): Offer[] {
  return recommendedFirst(
    models.map(({ source, ...offer }) => ({
      ...offer,
      too_large: offer.needs_bytes > memory_bytes,
      wish: { source },
    })),
  )
}

export function OfferRow({ offer, onWish }: { offer: Offer; onWish: OnWish }): ReactNode {
  const { wish, label, bytes, needs_bytes, too_large, recommended, downloaded_bytes = 0 } = offer
  const verb = downloaded_bytes >= bytes ? 'Use' : downloaded_bytes > 0 ? 'Resume' : 'Download'
  const size =
    verb === 'Resume' ? `${sizeInWords(downloaded_bytes)} of ${sizeInWords(bytes)}` : sizeInWords(bytes)
  return (
    <div className="offer row">
      <div className="grow">
        <p className="row">
          <span className="truncate">{label}</span>
          {recommended && <span className="badge">Recommended</span>}
          {too_large && <span className="badge warn">Too large for this computer</span>}
        </p>
        <p className="hint">
          {size} · needs {sizeInWords(needs_bytes)} of memory
        </p>
      </div>
      <Button
        look={recommended ? 'primary' : 'plain'}
        icon={verb === 'Use' ? undefined : Download}
        aria-label={`${verb} ${label}`}
        onClick={() => onWish(wish)}
      >
        {verb}
      </Button>
    </div>
  )
}

export function OllamaOffers({ source, onWish }: { source: Source; onWish: OnWish }): ReactNode {
  return (
    <>
      <OfferList offers={offersOfOllama(source)} onWish={onWish} />
      <OtherModel
        label="Another model"
        placeholder="Its name at ollama.com/library"
        onSubmit={(model) => onWish({ model })}
      />
    </>
  )
}

export function RunnerOffers({ status, onWish }: { status: RunnerStatus; onWish: OnWish }): ReactNode {
  const bridge = window.loom
  async function pickFile(): Promise<void> {
    const source = await bridge?.pickModelFile()
    if (source) onWish({ source })
  }
  return (
    <>
      <OfferList offers={offersOfRunner(status)} onWish={onWish} />
      <p className="hint">
        This computer has {sizeInWords(status.memory_bytes)} of memory. {status.detail}
      </p>
      <OtherModel
        label="Another model"
        placeholder={`A GGUF file's address on Hugging Face${bridge ? '' : ', or its path'}`}
        // "Copy as path" on Windows adds quotes.
        onSubmit={(source) => onWish({ source: source.replace(/^"(.+)"$/, '$1') })}
      >
        {bridge && (
          <Button icon={FileUp} onClick={() => pickFile().catch(showError)}>
            Choose a file…
          </Button>
        )}
      </OtherModel>
    </>
  )
}

function OfferList({ offers, onWish }: { offers: Offer[]; onWish: OnWish }): ReactNode {
  return (
    <div className="source">
      {offers.map((offer) => (
        <OfferRow key={offer.label} offer={offer} onWish={onWish} />
      ))}
    </div>
  )
}

interface OtherModelProps {
  label: string
  placeholder: string
  onSubmit(text: string): void
  children?: ReactNode
}

function OtherModel({ onSubmit, children, ...field }: OtherModelProps): ReactNode {
  const [text, setText] = useState('')
  const action = (
    <>
      <Button type="submit" disabled={text.trim() === ''}>
        Add
      </Button>
      {children}
    </>
  )
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault()
        onSubmit(text.trim())
      }}
    >
      <Field {...field} value={text} onChange={setText} action={action} />
    </form>
  )
}
