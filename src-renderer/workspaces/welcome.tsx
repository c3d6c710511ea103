import { Check, Folder, FolderOpen, History, Plus, Settings } from 'lucide-react'
import type { ReactNode } from 'react'
import { openHistory } from '../history/store'
import icon from '../icon.svg'
import { ConfigProblems } from '../settings/config-problems'
import { openSettings, useSettings } from '../settings/store'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { openWorkspace, pickWorkspace, useRecentWorkspaces, useShortPath } from './store'
import './workspaces.css'

export function Welcome(): ReactNode {
  const settings = useSettings((state) => state.settings)
  const model = settings?.default_model
  return (
    <main className="welcome">
      <div className="stack">
        <header>
          <img src={icon} alt="" width={40} height={40} />
          <h1>Welcome to Loom</h1>
          <p>Work with a model in a folder. See each step, approve what matters, and undo its edits.</p>
        </header>
        <ConfigProblems settings={settings} />
        <ul className="boxed-list">
          <li className="row">
            <div className="grow">
              <h2>Workspace</h2>
              <p className="hint">The folder that Loom works in</p>
            </div>
            <Button
              look="primary"
              icon={FolderOpen}
              autoFocus
              onClick={() => pickWorkspace().catch(showError)}
            >
              Open a folder
            </Button>
          </li>
          <li className="row">
            <div className="grow">
              <h2 className="row">Model {model && <Check className="good" />}</h2>
              <p className="hint">{model ?? 'Hosted, or running on your own computer'}</p>
            </div>
            <Button
              icon={model ? Settings : Plus}
              onClick={() => openSettings({ type: model ? 'models' : 'new-model' })}
            >
              {model ? 'Settings' : 'Add a model'}
            </Button>
          </li>
        </ul>
        <RecentWorkspaces />
      </div>
    </main>
  )
}

function RecentWorkspaces(): ReactNode {
  const recent = useRecentWorkspaces()
  const shortPath = useShortPath()
  if (recent.length === 0) return null
  return (
    <section className="recent-workspaces" aria-label="Recent workspaces">
      <h2 className="section-label">Recent workspaces</h2>
      {recent.map(({ path, name, exists }) => (
        <button
          key={path}
          className="list-item"
          title={path}
          disabled={!exists}
          onClick={() => openWorkspace(path).catch(showError)}
        >
          <Folder />
          <span className="truncate">{name}</span>
          <span className="grow truncate hint">{exists ? shortPath(path) : 'Moved or deleted'}</span>
        </button>
      ))}
      <button className="list-item" onClick={openHistory}>
        <History />
        History
        <span className="grow truncate hint">Search past sessions</span>
      </button>
    </section>
  )
}
