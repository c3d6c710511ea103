import { allItems } from '@shared/page'
import type { SkillSummary } from '@shared/skills'
import { messageOf } from '@shared/words'
import { BookOpen, PackagePlus } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { call } from '../client/call'
import { Outcome } from '../processes/outcome'
import { PageHeader } from '../processes/page-header'
import { loadProcesses, openInstall, useProcesses } from '../processes/store'
import { search } from '../processes/words'
import { Button } from '../ui/button'
import { Failed, Loading, Placeholder } from '../ui/feedback'
import { workspaceInReach } from '../workspaces/store'
import { SkillRow } from './skill-row'
import './skills.css'

/** A shorter list needs no search. */
const SEARCH_FROM = 8

export function SkillsPage(): ReactNode {
  const { skills, error } = useSkills()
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

/** Read again whenever the processes are, as after an install. */
function useSkills(): { skills?: SkillSummary[]; error?: string } {
  const revision = useProcesses((state) => state.revision)
  const [state, setState] = useState<ReturnType<typeof useSkills>>({})
  useEffect(() => {
    let isLatest = true
    allItems((page) => call('skills.list', { workspace: workspaceInReach(), ...page })).then(
      (skills) => isLatest && setState({ skills }),
      (error: unknown) => isLatest && setState({ error: messageOf(error) }),
    )
    return () => void (isLatest = false)
  }, [revision])
  return state
}
