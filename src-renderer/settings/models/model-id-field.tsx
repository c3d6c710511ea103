import type { ReactNode } from 'react'
import { Button } from '../../ui/button'
import { Callout } from '../../ui/feedback'
import { Field } from '../../ui/fields'
import { intoView } from '../../ui/into-view'
import type { Request } from '../../ui/use-request'

interface ModelIdFieldProps {
  value: string
  onChange(value: string): void
  discovery: Request<{ models: string[] }>
  onDiscover(): void
}

export function ModelIdField({ value, onChange, discovery, onDiscover }: ModelIdFieldProps): ReactNode {
  const offered = discovery.value?.models
  const typed = offered?.includes(value) ? '' : value.trim().toLowerCase()
  const matching = offered?.filter((id) => id.toLowerCase().includes(typed))
  const list = <Button onClick={onDiscover}>{discovery.pending ? 'Listing…' : 'List models'}</Button>
  return (
    <div className="field wide">
      <Field
        label="Model ID"
        placeholder="Type it, or list the server’s models"
        value={value}
        onChange={onChange}
        action={list}
      />
      {discovery.error && <Callout tone="bad">{discovery.error}</Callout>}
      {offered?.length === 0 && (
        <p className="hint">The server lists no models. Load one there, or type its ID.</p>
      )}
      {!!offered?.length && matching?.length === 0 && (
        <p className="hint">The server lists no model with that ID.</p>
      )}
      {!!matching?.length && (
        <div ref={intoView} className="offered-models" role="group" aria-label="The server’s models">
          {matching.map((id) => (
            <button
              key={id}
              type="button"
              className="list-item mono"
              aria-current={id === value}
              onClick={() => onChange(id)}
            >
              {id}
            </button>
          ))}
        </div>
      )}
    </div>
  )
}
