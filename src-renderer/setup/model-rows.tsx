import type { FoundModel, Source } from '@shared/setup'
import { ArrowRight, Cloud } from 'lucide-react'
import { type ReactNode, useId, useState } from 'react'
import { sizeInWords } from '@shared/words'
import { hasWords } from '../ui/has-words'
import { elsewhere, nameOf } from './recipient'
import '../ui/whole-button.css'

const SEARCH_FROM = 8

interface ModelRowsProps {
  source: Source
  models: FoundModel[]
  onPick(model: string): void
}

export function ModelRows({ source, models, onPick }: ModelRowsProps): ReactNode {
  return models.map((model) => <ModelRow key={model.id} source={source} model={model} onPick={onPick} />)
}

function ModelRow({
  source,
  model,
  onPick,
}: Omit<ModelRowsProps, 'models'> & { model: FoundModel }): ReactNode {
  const { id, bytes, tools, saved_as } = model
  const notesId = useId()
  const remote = elsewhere(model, source.recipient)
  // llama.cpp may know a model by the path of its file.
  const name = source.id === 'llama.cpp' ? id.replace(/^.*[\\/](?=.+\.gguf$)/i, '') : id
  return (
    <div className="list-item model-row has-whole-button" title={id}>
      <span className="grow truncate">{name}</span>
      <span id={notesId} className="row hint">
        {remote && (
          <span className="badge warn row">
            <Cloud /> Files go to {nameOf(remote)}
          </span>
        )}
        {saved_as !== undefined && <span className="badge">Added</span>}
        {[tools === false && 'Not trained for tools', bytes && sizeInWords(bytes)]
          .filter(Boolean)
          .join(' · ')}
      </span>
      <button
        className="start row whole-button"
        aria-label={`Start with ${name}`}
        aria-describedby={notesId}
        onClick={() => onPick(id)}
      >
        Start <ArrowRight />
      </button>
    </div>
  )
}

/** All of a source's models. A long list can be searched. */
export function ModelSearch({ source, onPick }: Omit<ModelRowsProps, 'models'>): ReactNode {
  const [query, setQuery] = useState('')
  const models = source.models.filter(({ id }) => hasWords(id, query))
  return (
    <>
      {source.models.length >= SEARCH_FROM && (
        <input
          className="input"
          type="search"
          aria-label="Search models"
          placeholder={`Search ${source.models.length} models`}
          spellCheck={false}
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
      )}
      <div className="model-scroll">
        <ModelRows source={source} models={models} onPick={onPick} />
        {models.length === 0 && <p className="hint">No model has that in its name.</p>}
      </div>
    </>
  )
}
