import type { Grant } from '@shared/permissions'
import { allItems } from '@shared/page'
import type { Settings } from '@shared/settings'
import { Trash2 } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { call } from '../client/call'
import { IconButton } from '../ui/button'
import { showError } from '../ui/errors'
import { Failed, Loading } from '../ui/feedback'
import { Revealed } from '../ui/revealed'
import { useRequest } from '../ui/use-request'
import { useShortPath } from '../workspaces/store'
import { MODES } from './modes'
import { updateSettings } from './store'

export function PermissionsPage({ settings }: { settings: Settings }): ReactNode {
  return (
    <div className="modal-body stack">
      <h3>Mode for new sessions</h3>
      <div className="boxed-list" role="radiogroup" aria-label="Mode for new sessions">
        {MODES.map(({ id, label, explanation }) => (
          <label key={id} className="mode-option row">
            <input
              type="radio"
              name="mode"
              checked={id === settings.permission_mode}
              onChange={() => updateSettings({ permission_mode: id }).catch(showError)}
            />
            <span>{label}</span>
            <span className="hint">{explanation}</span>
          </label>
        ))}
      </div>
      <h3>Always allowed</h3>
      <Grants />
    </div>
  )
}

function listGrants(): Promise<Grant[]> {
  return allItems((page) => call('grants.list', page))
}

function Grants(): ReactNode {
  const { run, value: grants, error } = useRequest<Grant[]>()
  const shortPath = useShortPath()
  useEffect(() => run(listGrants), [run])

  function remove(id: number): void {
    call('grants.remove', { id }).then(() => run(listGrants), showError)
  }

  if (error) return <Failed title="The list did not load" error={error} retry={() => run(listGrants)} />
  if (!grants) return <Loading>Loading…</Loading>
  if (grants.length === 0)
    return <p className="hint">Nothing yet. What you “Always allow” in an approval is listed here.</p>
  return (
    <ul className="boxed-list" aria-label="Always allowed">
      {grants.map(({ id, kind, target, workspace }) => (
        <li key={id} className="row">
          <div className="grow">
            <p className="mono verbatim">
              <Revealed text={target} />
            </p>
            <p className="hint">
              {kind === 'command' ? 'This exact command' : 'Changes to this file'}, in {shortPath(workspace)}
            </p>
          </div>
          <IconButton icon={Trash2} label={`Remove ${target}`} onClick={() => remove(id)} />
        </li>
      ))}
    </ul>
  )
}
