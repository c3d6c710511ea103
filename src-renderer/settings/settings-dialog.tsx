import type { Settings } from '@shared/settings'
import { Cpu, Shield } from 'lucide-react'
import type { ReactNode } from 'react'
import { Modal } from '../ui/modal'
import { ModelForm } from './model-form'
import { ModelList } from './model-list'
import { PermissionsPage } from './permissions-page'
import { closeSettings, openSettings, type SettingsPage, useSettings } from './store'
import './settings.css'

export function SettingsDialog(): ReactNode {
  const { page, settings } = useSettings()
  if (!page || !settings) return null
  const onPermissions = page.type === 'permissions'
  return (
    <Modal title="Settings" size="large" onClose={closeSettings}>
      <div className="settings">
        <nav aria-label="Settings pages">
          <button className="list-item" aria-current={!onPermissions} onClick={() => openSettings()}>
            <Cpu /> Models
          </button>
          <button
            className="list-item"
            aria-current={onPermissions}
            onClick={() => openSettings({ type: 'permissions' })}
          >
            <Shield /> Permissions
          </button>
        </nav>
        <Page page={page} settings={settings} />
      </div>
    </Modal>
  )
}

function Page({ page, settings }: { page: SettingsPage; settings: Settings }): ReactNode {
  const { models } = settings
  switch (page.type) {
    case 'models':
      return <ModelList settings={settings} />
    case 'permissions':
      return <PermissionsPage settings={settings} />
    case 'new-model':
      return <ModelForm models={models} />
    case 'edit-model':
      return (
        <ModelForm key={page.name} models={models} saved={models.find(({ name }) => name === page.name)} />
      )
  }
}
