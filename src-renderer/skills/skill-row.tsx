import type { SkillSummary } from '@shared/skills'
import { CircleAlert, RefreshCw, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '../client/call'
import { showOutcome } from '../processes/outcome'
import { RemoveDialog } from '../processes/remove-dialog'
import { openInstall } from '../processes/store'
import { canUpdate } from '../processes/words'
import { IconButton } from '../ui/button'
import { StatusBadge } from '../ui/look'
import { Revealed, RevealedPath } from '../ui/revealed'
import { useShortPath } from '../workspaces/store'

const SOURCES: Record<SkillSummary['source'], string> = { user: 'Yours', workspace: 'This workspace' }

export function SkillRow({ skill }: { skill: SkillSummary }): ReactNode {
  const { name, description, source, folder, state, problem, warnings, origin } = skill
  const shortPath = useShortPath()
  const [removing, setRemoving] = useState(false)
  return (
    <li className="skill stack" aria-label={name}>
      <div className="row">
        <h2 className="truncate">{name}</h2>
        <span className="badge">{origin ? 'Installed' : SOURCES[source]}</span>
        {!skill.model_invocable && <span className="badge">Hidden from the model</span>}
        {!skill.user_invocable && <span className="badge">No command</span>}
        {state === 'shadowed' && <span className="badge warn">Not used here</span>}
        {state === 'broken' && <StatusBadge look={{ icon: CircleAlert, label: 'Broken', tone: 'bad' }} />}
        <span className="grow" />
        {canUpdate(origin) && (
          <IconButton
            icon={RefreshCw}
            label={`Update ${name}…`}
            onClick={() => openInstall({ type: 'update', name, origin, isSkill: true })}
          />
        )}
        {skill.removable && (
          <IconButton icon={Trash2} label={`Remove ${name}…`} onClick={() => setRemoving(true)} />
        )}
      </div>
      {description && (
        <p className="card-description soft" dir="auto">
          <Revealed text={description} />
        </p>
      )}
      {problem && (
        <p className="skill-problem verbatim" data-state={state}>
          <Revealed text={problem} />
        </p>
      )}
      {warnings.map((warning) => (
        <p key={warning} className="hint">
          {warning}
        </p>
      ))}
      <p className="hint mono verbatim">
        <RevealedPath path={shortPath(folder)} />
      </p>
      {removing && <RemoveSkill skill={skill} onClose={() => setRemoving(false)} />}
    </li>
  )
}

function RemoveSkill({
  skill: { name, folder },
  onClose,
}: {
  skill: SkillSummary
  onClose(): void
}): ReactNode {
  async function remove(): Promise<void> {
    const { notes } = await call('skills.remove', { name })
    showOutcome({ type: 'skills' }, { tone: 'info', lines: [`Removed ${name}.`, ...notes] })
  }

  return <RemoveDialog name={name} path={folder} remove={remove} onClose={onClose} />
}
