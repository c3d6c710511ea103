import { isUnderWay, type Subtask, type TaskView } from '@shared/tasks'
import { Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { useKept } from '../ui/kept'
import type { Look } from '../ui/look'
import { PlanGraph } from './graph/plan-graph'
import { NEEDS_YOU, PAUSED, subtaskLook } from './looks'
import { SubtaskDetail } from './subtask-detail'
import { PlannerWork } from './transcripts'
import { useUndone } from './undone'

/** Until the user picks a subtask, and while none asks, the first with the earliest of these tones is shown. */
const URGENCY: Look['tone'][] = ['accent', 'bad', 'warn']

export function LivePlan({ task }: { task: TaskView }): ReactNode {
  const [picked, pick] = useKept(sessionStorage, `subtask:${task.id}`, z.string())
  const undone = useUndone()
  const askers = task.prompts.map(({ source }) => source?.subtask)
  const nodes = task.subtasks.map((subtask) => {
    const label = subtask.status === 'completed' && undone.get(subtask.id)
    const look: Look = label ? { icon: Undo2, label } : lookIn(task, subtask, askers.includes(subtask.id))
    return { ...subtask, name: subtask.id, look }
  })
  const selected =
    nodes.find(({ id }) => id === picked) ??
    nodes.find(({ id }) => id === askers[0]) ??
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

function lookIn({ paused }: TaskView, subtask: Subtask, asks: boolean): Look {
  const look = subtaskLook(subtask)
  if (look.tone !== 'accent') return look
  if (asks) return NEEDS_YOU
  return paused ? PAUSED : look
}
