import type { McpImport } from '@shared/mcp-settings'
import { counted } from '@shared/words'
import { type ReactNode, type SubmitEvent, useEffect, useState } from 'react'
import { call } from '../client/call'
import { Callout } from '../ui/feedback'
import { Field } from '../ui/fields'
import { Revealed } from '../ui/revealed'
import { useRequest } from '../ui/use-request'
import { FormFooter } from './form-footer'
import { showSaved, showView } from './store'

const EXAMPLE = `{
  "mcpServers": {
    "notes": { "command": "npx", "args": ["-y", "some-server"] }
  }
}`

type Item = McpImport['items'][number]

export function PasteForm(): ReactNode {
  const [text, setText] = useState('')
  const [ownName, setOwnName] = useState('')
  /** What the user has ticked or unticked. A name that is taken starts unticked. */
  const [ticks, setTicks] = useState(new Map<string, boolean>())
  const { run, reset, ...preview } = useRequest<McpImport>()
  const saving = useRequest<void>()
  const name = ownName.trim() || undefined
  useEffect(() => {
    if (text.trim() === '') reset()
    else run(() => call('mcp_settings.import', { text, name, dry_run: true }))
  }, [run, reset, text, name])

  const { items = [], warnings = [] } = (!preview.error && preview.value) || {}
  const keyOf = ({ name, exists }: Item): string => `${exists} ${name}`
  const chosen = items.filter((item) => !item.problem && (ticks.get(keyOf(item)) ?? !item.exists))

  function add(event: SubmitEvent): void {
    event.preventDefault()
    const only = chosen.map((item) => item.name)
    saving.run(async () => {
      await call('mcp_settings.import', { text, name, only, replace: chosen.some(({ exists }) => exists) })
      await showSaved(only)
    })
  }

  return (
    <form className="settings-page" onSubmit={add}>
      <div className="modal-body stack">
        <textarea
          autoFocus
          className="input mono mcp-json"
          aria-label="JSON"
          placeholder={EXAMPLE}
          spellCheck={false}
          value={text}
          onChange={({ target }) => {
            setText(target.value)
            setOwnName('')
            saving.reset()
          }}
        />
        {text.trim() === '' && (
          <p className="hint">
            From a server’s page, or your settings in Claude, Cursor, Cline, VS Code or opencode. You see what
            it has before anything is added.
          </p>
        )}
        {preview.error && <Callout tone="warn">{preview.error}</Callout>}
        {items.length > 0 && (
          <ul className="boxed-list" aria-label="Servers found">
            {items.map((item) => (
              <FoundServer
                key={item.name}
                item={item}
                isChosen={chosen.includes(item)}
                onChoose={(isChosen) => setTicks(new Map(ticks).set(keyOf(item), isChosen))}
              />
            ))}
          </ul>
        )}
        {warnings.length > 0 && <Callout tone="warn">{warnings.join('\n')}</Callout>}
        {(items.length === 1 || name) && (
          <Field label="Another name" placeholder={items[0]?.name} value={ownName} onChange={setOwnName} />
        )}
      </div>
      <FormFooter
        action={
          chosen.length > 1
            ? `Add ${counted(chosen.length, 'server')}`
            : chosen[0]?.exists
              ? 'Replace'
              : 'Add'
        }
        isReady={chosen.length > 0 && !preview.pending && !saving.pending}
        runs={chosen.some(({ type }) => type === 'stdio')}
        error={saving.error}
        onCancel={() => showView()}
      />
    </form>
  )
}

function FoundServer(props: { item: Item; isChosen: boolean; onChoose(isChosen: boolean): void }): ReactNode {
  const { item, isChosen, onChoose } = props
  const { name, target, variables, exists, problem } = item
  return (
    <li className="mcp-found">
      <label className="row">
        <input
          type="checkbox"
          disabled={problem !== undefined}
          checked={isChosen}
          onChange={({ target }) => onChoose(target.checked)}
        />
        <span className="truncate">{name}</span>
        {exists && !problem && (
          <span className="badge warn">
            {isChosen ? 'Replaces yours' : 'You have one of this name. Tick to replace it'}
          </span>
        )}
      </label>
      <p className={problem ? 'hint bad' : 'hint mono verbatim'}>{problem ?? <Revealed text={target} />}</p>
      {variables.length > 0 && <p className="hint">With {variables.join(', ')}</p>}
    </li>
  )
}
