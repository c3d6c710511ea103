import type { Settings } from '@shared/settings'
import type { ReactNode } from 'react'
import { LearnedPage } from '../learned/learned-page'
import { lazyComponent } from '../ui/lazy-component'
import { Modal } from '../ui/modal'
import { AppearancePage } from './appearance-page'
import { FindModelPage } from './models/find-model-page'
import { ModelForm } from './models/model-form'
import { ModelList } from './models/model-list'
import { SETTINGS_PAGES } from './pages'
import { PermissionsPage } from './permissions-page'
import { SnapshotsPage } from './snapshots-page'
import { SpendingPage } from './spending-page'
import { closeSettings, openSettings, type SettingsPage, useSettings } from './store'
import './settings.css'
import './pages.css'

const McpPage = lazyComponent(async () => (await import('../mcp/mcp-page')).McpPage, {
  failure: 'This page did not load',
})

export function SettingsDialog(): ReactNode {
  const { page, settings } = useSettings()
  if (!page || !settings) return null
  const section = SETTINGS_PAGES.find(({ type }) => type === page.type)?.type ?? 'models'
  return (
    <Modal title="Settings" size="large" onClose={closeSettings}>
      <div className="settings">
        <nav aria-label="Settings pages">
          {SETTINGS_PAGES.map(({ type, icon: Icon, label }) => (
            <button
              key={type}
              className="list-item"
              aria-current={type === section}
              onClick={() => openSettings({ type })}
            >
              <Icon /> {label}
            </button>
          ))}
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
    case 'spending':
      return <SpendingPage settings={settings} />
    case 'permissions':
      return <PermissionsPage settings={settings} />
    case 'mcp':
      return <McpPage settings={settings} />
    case 'snapshots':
      return <SnapshotsPage />
    case 'learned':
      return <LearnedPage settings={settings} />
    case 'appearance':
      return <AppearancePage />
    case 'find-model':
      return <FindModelPage />
    case 'new-model':
      return <ModelForm models={models} />
    case 'edit-model':
      return (
        <ModelForm key={page.name} models={models} saved={models.find(({ name }) => name === page.name)} />
      )
  }
}
