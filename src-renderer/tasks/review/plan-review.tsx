import type { Phase } from '@shared/process-definition'
import type { TaskView } from '@shared/tasks'
import { Circle, Plus, TriangleAlert } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { z } from 'zod'
import { Button } from '../../ui/button'
import { useKept } from '../../ui/kept'
import type { Look } from '../../ui/look'
import { PlanGraph } from '../graph/plan-graph'
import { blankSubtask, draftOfPlan, draftProblems, DraftSubtask, withoutSubtask } from './plan-draft'
import { ReviewActions } from './review-actions'
import { SubtaskForm } from './subtask-form'
import { useDefinition } from './use-definition'

const Draft = z.array(DraftSubtask)

/** The plan that waits for approval. Edits are kept by the plan that they change, so they outlast a resume too. */
export function PlanReview({ task, promptId }: { task: TaskView; promptId: string }): ReactNode {
  const planned = draftOfPlan(task.subtasks)
  const [kept, keep] = useKept(sessionStorage, `plan:${task.id}`, z.object({ of: Draft, draft: Draft }))
  const edited = JSON.stringify(kept?.of) === JSON.stringify(planned) ? kept?.draft : undefined
  const draft = edited ?? planned
  const [picked, pick] = useState<string>()
  const selected = draft.find(({ key }) => key === picked) ?? draft[0]
  const process = useDefinition(task)
  const isStrict = process?.phase_mode === 'strict' && process.phases.length > 0
  const phaseOf = ({ id }: DraftSubtask): Phase | undefined =>
    process?.phases.find((phase) => phase.id === id.trim())

  function edit(next: DraftSubtask[]): void {
    keep({ of: planned, draft: next })
  }

  function add(): void {
    const added = blankSubtask(draft)
    edit([...draft, added])
    pick(added.key)
  }

  const nodes = draft.map((each) => ({
    id: each.key,
    name: each.id,
    depends_on: each.after,
    look: lookOf(each),
    is_critical_path: phaseOf(each)?.is_critical_path,
    is_synthesis: phaseOf(each)?.is_synthesis,
  }))
  return (
    <>
      <div className="task-split">
        <div className="task-graph">
          {selected && <PlanGraph nodes={nodes} selected={selected.key} onSelect={pick} />}
          <div className="row graph-actions">
            {isStrict ? (
              <p className="hint">The process is strict, so its phases are the plan.</p>
            ) : (
              <Button icon={Plus} onClick={add}>
                Add a subtask
              </Button>
            )}
            {edited && (
              <Button look="quiet" onClick={() => keep(undefined)}>
                Discard my edits
              </Button>
            )}
          </div>
        </div>
        {selected && (
          <SubtaskForm
            key={selected.key}
            subtask={selected}
            phase={phaseOf(selected)}
            isStrict={isStrict}
            others={draft.filter((each) => each !== selected)}
            onChange={(patch) =>
              edit(draft.map((each) => (each === selected ? { ...each, ...patch } : each)))
            }
            onRemove={() => edit(withoutSubtask(draft, selected))}
          />
        )}
      </div>
      <ReviewActions taskId={task.id} promptId={promptId} edited={edited} />
    </>
  )
}

function lookOf(subtask: DraftSubtask): Look {
  if (draftProblems([subtask]).length > 0) return { icon: TriangleAlert, label: 'Needs fixing', tone: 'warn' }
  return { icon: Circle, label: `Tier ${subtask.verification_tier} check` }
}
