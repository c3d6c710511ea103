import { allItems } from '@shared/page'
import type { SkillSummary } from '@shared/skills'
import { BookOpen, PackagePlus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '../client/call'
import { Outcome } from '../processes/outcome'
import { PageHeader } from '../processes/page-header'
import { loadProcesses, openInstall, useProcesses } from '../processes/store'
import { search } from '../processes/words'
import { Button } from '../ui/button'
import { Failed, Loading, Placeholder } from '../ui/feedback'
import { useLoaded } from '../ui/use-loaded'
import { workspaceInReach } from '../workspaces/store'
import { SkillRow } from './skill-row'
import './skills.css'

/** A shorter list needs no search. */
const SEARCH_FROM = 8

export function SkillsPage(): ReactNode {
  // They are read again whenever the processes are, as after an install.
  const revision = useProcesses((state) => state.revision)
  const { value, error } = useLoaded(listSkills, revision)
  const skills = error ? undefined : value
  const [query, setQuery] = useState('')
  const found = search(
    (skills ?? []).map((skill) => ({ ...skill, tags: [] })),
    query,
  )

  return (
    <>
      <PageHeader title="Skills">
        <span className="grow" />
        <Button look="primary" icon={PackagePlus} onClick={() => openInstall()}>
          Install…
        </Button>
      </PageHeader>
      <div className="task-page">
        <div className="process-page stack">
          <p className="soft">
            A skill is instructions for one kind of work. The model loads it when it fits the job, or you call
            it with <code>/name</code>.
          </p>
          {((skills?.length ?? 0) >= SEARCH_FROM || query !== '') && (
            <input
              className="input"
              type="search"
              aria-label="Search skills"
              placeholder="Search by name or description"
              spellCheck={false}
              value={query}
              onChange={(event) => setQuery(event.target.value)}
            />
          )}
          <Outcome />
          {error && <Failed title="The skills did not load" error={error} retry={loadProcesses} />}
          {!skills && !error && <Loading>Loading the skills…</Loading>}
          {found.length > 0 && (
            <ul className="boxed-list" aria-label="Skills">
              {found.map((skill) => (
                <SkillRow key={skill.folder} skill={skill} />
              ))}
            </ul>
          )}
          {skills && found.length === 0 && (
            <Placeholder icon={BookOpen} title={skills.length > 0 ? 'No skill matches' : 'No skills yet'}>
              Install some, or put a folder with a SKILL.md in this workspace’s .agents/skills.
            </Placeholder>
          )}
        </div>
      </div>
    </>
  )
}

function listSkills(): Promise<SkillSummary[]> {
  return allItems((page) => call('skills.list', { workspace: workspaceInReach(), ...page }))
}
