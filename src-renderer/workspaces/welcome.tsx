import { Check, Folder, FolderOpen, History, Settings } from 'lucide-react'
import type { ReactNode } from 'react'
import { openHistory } from '../history/store'
import icon from '../icon.svg'
import { ConfigProblems } from '../settings/config-problems'
import { openSettings, useSettings } from '../settings/store'
import { DownloadList } from '../setup/download-list'
import { ModelChooser } from '../setup/model-chooser'
import { TourWay, Way } from '../setup/overview'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { openWorkspace, pickWorkspace, useRecentWorkspaces, useShortPath } from './store'
import './workspaces.css'

export function Welcome(): ReactNode {
  const settings = useSettings((state) => state.settings)
  const needsModel = settings?.problem === null && settings.models.length === 0
  return (
    <main className="welcome">
      <div className="stack">
        <header className="row">
          <img src={icon} alt="" width={40} height={40} />
          <div>
            <h1>Welcome to Loom</h1>
            <p>Work with a model in a folder. See each step, approve what matters, and undo its edits.</p>
          </div>
        </header>
        <ConfigProblems settings={settings} />
        {needsModel ? <ModelStep /> : <FolderStep model={settings?.default_model} />}
        <RecentWorkspaces />
      </div>
    </main>
  )
}

function openFolder(): void {
  pickWorkspace().catch(showError)
}

function ModelStep(): ReactNode {
  return (
    <section aria-label="Choose a model">
      <h2 className="step-title">Choose a model</h2>
      {/* A download may end while the user is in another program, where a dialog would be in the way. */}
      <ModelChooser onChosen={(_, how) => how === 'click' && openFolder()}>
        <Way icon={FolderOpen} title="Open a folder" hint="Choose a model later" onClick={openFolder} />
      </ModelChooser>
    </section>
  )
}

function FolderStep({ model }: { model: string | null | undefined }): ReactNode {
  return (
    <div className="stack">
      <ul className="boxed-list steps">
        <li className="row">
          <div className="grow">
            <h2 className="row">Model {model && <Check className="good" />}</h2>
            <p className="hint">{model ?? 'Hosted, or running on your own computer'}</p>
          </div>
          <Button icon={Settings} onClick={() => openSettings()}>
            Settings
          </Button>
        </li>
        <li className="row">
          <div className="grow">
            <h2>Workspace</h2>
            <p className="hint">The folder that Loom works in</p>
          </div>
          <Button look="primary" icon={FolderOpen} autoFocus onClick={openFolder}>
            Open a folder
          </Button>
        </li>
      </ul>
      <DownloadList />
      <TourWay />
    </div>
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
