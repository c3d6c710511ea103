import type { Session } from '@shared/sessions'
import { isUnderWay, type Subtask, type TaskView } from '@shared/tasks'
import { Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { useKept } from './kept'
import { type Look, NEEDS_YOU, PAUSED, subtaskLook } from './looks'
import { PlanGraph } from './plan-graph'
import { useTasks } from './store'
import { SubtaskDetail } from './subtask-detail'
import { PlannerWork } from './transcripts'
import { useUndone } from './undone'

/** Until the user picks a subtask, the first with the earliest of these tones is shown. */
const URGENCY: Look['tone'][] = ['accent', 'bad', 'warn']

export function LivePlan({ task }: { task: TaskView }): ReactNode {
  const children = useTasks((state) => state.children)
  const [picked, pick] = useKept(sessionStorage, `subtask:${task.id}`, z.string())
  const undone = useUndone()
  const nodes = task.subtasks.map((subtask) => {
    const label = subtask.status === 'completed' && undone.get(subtask.id)
    const look: Look = label ? { icon: Undo2, label } : lookIn(task, subtask, children)
    return { ...subtask, name: subtask.id, look }
  })
  const selected =
    nodes.find(({ id }) => id === picked) ??
    nodes.find(({ look }) => look === NEEDS_YOU) ??
    URGENCY.flatMap((tone) => nodes.filter(({ look }) => look.tone === tone))[0] ??
    nodes[0]

  const isPlanningAgain = task.phase === 'review' && isUnderWay(task.status) && task.status !== 'waiting'
  if (!selected || isPlanningAgain) return <PlannerWork />
  return (
    <div className="task-split">
      <div className="task-graph">
        <PlanGraph nodes={nodes} selected={selected.id} onSelect={pick} />
      </div>
      <SubtaskDetail
        key={selected.id}
        subtask={selected}
        look={selected.look}
        onUse={() => pick(selected.id)}
      />
    </div>
  )
}

function lookIn({ status, prompts }: TaskView, subtask: Subtask, children: Session[]): Look {
  const look = subtaskLook(subtask)
  if (look.tone !== 'accent') return look
  const own = children.filter(({ parent }) => parent?.subtask === subtask.id)
  const asks = prompts.some(
    ({ source }) =>
      source?.label === `Subtask ${subtask.id}` || own.some(({ id }) => id === source?.session_id),
  )
  if (asks || own.some((child) => child.status === 'waiting')) return NEEDS_YOU
  return status === 'paused' ? PAUSED : look
}
