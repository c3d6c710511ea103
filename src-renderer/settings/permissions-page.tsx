import type { Settings } from '@shared/settings'
import type { ReactNode } from 'react'
import { Rules } from '../permissions/rules'
import { SandboxState } from '../permissions/sandbox'
import { useSandbox } from '../permissions/store'
import { useTrust } from '../trust/store'
import { TrustState } from '../trust/trust-state'
import { showError } from '../ui/errors'
import { MODES } from './modes'
import { updateSettings, useWorkspaceSettings } from './store'

export function PermissionsPage({ settings }: { settings: Settings }): ReactNode {
  const sandbox = useSandbox((state) => state.status)
  const trust = useTrust((state) => state.trust)
  const modeHere = useWorkspaceSettings()?.permission_mode
  const override =
    trust?.state === 'trusted' && MODES.find(({ id }) => id === modeHere && id !== settings.permission_mode)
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

      {override && <p className="hint">In this workspace, its own config makes that “{override.label}”.</p>}
      <h3>Protection</h3>
      <ul className="boxed-list" aria-label="Protection">
        {sandbox && (
          <li>
            <SandboxState status={sandbox} />
          </li>
        )}
        {trust && (
          <li className="row">
            <TrustState trust={trust} />
          </li>
        )}
      </ul>
      <h3>
        Rules <span className="hint">Deny wins over Ask, and Ask over Allow.</span>
      </h3>
      <Rules />
    </div>
  )
}
