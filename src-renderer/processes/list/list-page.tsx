import { BookOpen, PackagePlus, Plus, SearchX } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { z } from 'zod'
import { useKept } from '../../ui/kept'
import { Button } from '../../ui/button'
import { Failed, Loading, Placeholder } from '../../ui/feedback'
import { isSubmitKey } from '../../ui/keys'
import { namesWithDrafts } from '../editor/drafts'
import { Outcome } from '../outcome'
import { loadProcesses, openEditor, openInstall, openProcesses, openSkills, useProcesses } from '../store'
import { search } from '../words'
import { Card } from './card'
import { ActiveProblem, UnsavedDrafts, UntrustedProcesses } from './notices'

export function ListPage(): ReactNode {
  const processes = useProcesses((state) => state.processes)
  const error = useProcesses((state) => state.error)
  const [query = '', setQuery] = useKept(sessionStorage, 'process-search', z.string())
  const [drafts] = useState(namesWithDrafts)
  const found = search(processes ?? [], query)

  return (
    <>
      <header className="row">
        <h1 className="grow">Processes</h1>
        <Button look="quiet" icon={BookOpen} onClick={openSkills}>
          Skills
        </Button>
        <Button icon={Plus} onClick={() => openEditor()}>
          New process
        </Button>
        <Button look="primary" icon={PackagePlus} onClick={() => openInstall()}>
          Install…
        </Button>
      </header>
      <div className="task-page">
        <div className="process-page stack">
          <p className="soft">
            A process makes Loom a specialist in one kind of work, with its own phases, deliverables and
            checks.
          </p>
          <input
            className="input"
            type="search"
            aria-label="Search processes"
            placeholder="Search by name, description or tag"
            spellCheck={false}
            autoFocus
            data-default-focus
            value={query}
            onChange={(event) => setQuery(event.target.value)}
            onKeyDown={(event) => {
              if (!isSubmitKey(event.nativeEvent) || query.trim() === '' || !found[0]) return
              // Or the same key would press the next page's first button.
              event.preventDefault()
              openProcesses(found[0].name)
            }}
          />
          <Outcome />
          <ActiveProblem />
          <UntrustedProcesses />
          <UnsavedDrafts names={drafts} />
          {error && <Failed title="The processes did not load" error={error} retry={loadProcesses} />}
          {!processes && !error && <Loading>Loading the processes…</Loading>}
          <ul className="process-cards" aria-label="Processes">
            {found.map((process) => (
              <Card key={process.name} process={process} />
            ))}
          </ul>
          {processes && found.length === 0 && (
            <Placeholder
              icon={SearchX}
              title="No process matches"
              action={<Button onClick={() => setQuery(undefined)}>Show all</Button>}
            >
              Try other words, install a package, or write your own.
            </Placeholder>
          )}
        </div>
      </div>
    </>
  )
}
