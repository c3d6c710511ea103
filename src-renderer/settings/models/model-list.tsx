import type { ModelEntry, Settings } from '@shared/settings'
import { Cpu, Pencil, Plus, Search, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { DownloadList } from '../../setup/download-list'
import { Button, IconButton } from '../../ui/button'
import { showError } from '../../ui/errors'
import { Placeholder } from '../../ui/feedback'
import { useShortPath } from '../../workspaces/store'
import { ConfigProblems } from '../config-problems'
import { openSettings, removeModel, updateSettings } from '../store'
import { ModelAbilities } from './model-abilities'
import { presetOf } from './presets'

const KEY_PLACES = {
  keychain: 'key in the system keychain',
  file: 'key in a private file',
  environment: 'key from the environment',
  none: 'no key',
}

export function ModelList({ settings }: { settings: Settings }): ReactNode {
  const { models, default_model, config_path, problem } = settings
  const shortPath = useShortPath()
  return (
    <div className="modal-body stack">
      <div className="row">
        <h3 className="grow">Models</h3>
        <Button
          icon={Search}
          disabled={problem !== null}
          onClick={() => openSettings({ type: 'find-model' })}
        >
          Find or download
        </Button>
        <Button
          look="primary"
          icon={Plus}
          disabled={problem !== null}
          onClick={() => openSettings({ type: 'new-model' })}
        >
          Add a model
        </Button>
      </div>
      <ConfigProblems settings={settings} />
      <DownloadList />
      {models.length > 0 && (
        <ul className="boxed-list" aria-label="Models">
          {models.map((model) => (
            <ModelRow key={model.name} model={model} isDefault={model.name === default_model} />
          ))}
        </ul>
      )}
      {models.length === 0 && problem === null && (
        <Placeholder icon={Cpu} title="No models yet">
          Add a hosted model with your own key, or one that runs on this computer.
        </Placeholder>
      )}
      {models.length > 0 && (
        <p className="hint">
          A model takes every role unless you choose some, and one model alone serves all.
        </p>
      )}
      <p className="hint">Settings are saved in {shortPath(config_path)}</p>
    </div>
  )
}

function ModelRow({ model, isDefault }: { model: ModelEntry; isDefault: boolean }): ReactNode {
  const { name, settings, key } = model
  const [removing, setRemoving] = useState(false)
  const shortPath = useShortPath()
  if (removing) {
    return (
      <li className="row">
        <div className="grow">
          <p className="truncate">Remove {name}?</p>
          <p className="hint">
            {settings.provider === 'builtin'
              ? 'Its file and its sessions stay.'
              : 'Its saved key goes too. Its sessions stay.'}
          </p>
        </div>
        <Button autoFocus onClick={() => setRemoving(false)}>
          Cancel
        </Button>
        <Button look="danger" onClick={() => removeModel(name).catch(showError)}>
          Remove
        </Button>
      </li>
    )
  }
  const { label } = presetOf(settings)
  const place = settings.provider === 'builtin' ? [label] : [settings.base_url ?? label, KEY_PLACES[key]]
  return (
    <li className="row">
      <div className="grow">
        <p className="row">
          <span className="truncate">{name}</span>
          {isDefault && <span className="badge">Default</span>}
          {settings.tier && <span className="badge">Tier {settings.tier}</span>}
        </p>
        <p className="hint">{[shortPath(settings.model), ...place].join(' · ')}</p>
        <ModelAbilities model={model} />
        {settings.roles && <p className="hint">Roles: {settings.roles.join(', ') || 'none'}</p>}
      </div>
      {!isDefault && (
        <Button look="quiet" onClick={() => updateSettings({ default_model: name }).catch(showError)}>
          Make default
        </Button>
      )}
      <IconButton
        icon={Pencil}
        label={`Edit ${name}`}
        onClick={() => openSettings({ type: 'edit-model', name })}
      />
      <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => setRemoving(true)} />
    </li>
  )
}
