import { type Prompt, TASK_APPROVALS } from '@shared/prompts'
import type { TaskView } from '@shared/tasks'
import { ScanEye } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { z } from 'zod'
import { SessionPrompts } from '../approvals/prompt-dock'
import { OutcomeNotice } from '../changes/outcome-notice'
import { setReview } from '../changes/store'
import { TaskChanges } from '../changes/task-changes'
import { composerBox } from '../composer/focus'
import { DeliverablesLine } from '../deliverables/deliverables-line'
import { DeliverablesTab } from '../deliverables/deliverables-tab'
import { useDeliverables } from '../deliverables/use-deliverables'
import { JobsPanel } from '../jobs/jobs-panel'
import { SnapshotNotice } from '../snapshots/snapshot-notice'
import { Button } from '../ui/button'
import { Callout } from '../ui/feedback'
import { useKept } from '../ui/kept'
import { FormattingProblem } from '../ui/markdown/formatting-problem'
import { Segmented } from '../ui/segmented'
import { RunningJobs, TaskLessons } from './dock-lines'
import { LivePlan } from './live-plan'
import { EventLog, MemoryArchive } from './records'
import { Report } from './report'
import { PlanReview } from './review/plan-review'
import { SteerBox } from './steer-box'
import { focusTaskStatus, TaskHeader } from './task-header'
import { TaskSummary } from './task-summary'
import { PlannerWork } from './transcripts'

const Tab = z.enum(['Report', 'Deliverables', 'Plan', 'Planner', 'Changes', 'Log', 'Archive'])
type Tab = z.infer<typeof Tab>

const Chosen = z.object({ tab: Tab, stage: z.string() })

export function TaskScreen({ task }: { task: TaskView }): ReactNode {
  const review = task.prompts.find((each) => each.type === 'approval' && each.tool === TASK_APPROVALS.plan)
  // A plan to review and the report each come to the front once.
  const stage = review?.id ?? (task.report === null ? 'under way' : 'over')
  const [chosen, choose] = useKept(sessionStorage, `tab:${task.id}`, Chosen)
  const deliverables = useDeliverables(task)
  const [picked, pick] = useKept(sessionStorage, `deliverable:${task.id}`, z.string())
  const absent = [
    task.report === null && 'Report',
    !deliverables.items?.length && !deliverables.error && 'Deliverables',
  ]
  const tabs = Tab.options.filter((each) => !absent.includes(each))
  // The end of the task does not take a deliverable from under the user's eyes.
  const holds =
    chosen?.stage === stage || (chosen?.tab === 'Deliverables' && !review && task.status === 'completed')
  const tab = chosen && holds ? chosen.tab : task.report === null ? 'Plan' : 'Report'
  const isReviewing = review !== undefined && tab === 'Plan'
  const prompts = task.prompts.filter((each) => each !== review)

  // Each stage takes controls away: the button that started the task, the plan's form, the box for steering.
  useEffect(() => {
    if (document.activeElement === document.body) composerBox()?.focus()
    if (document.activeElement === document.body) focusTaskStatus()
  }, [stage, task.status])

  function openDeliverable(path: string): void {
    pick(path)
    choose({ tab: 'Deliverables', stage })
  }

  return (
    <>
      <TaskHeader task={task} />
      <div className="task-top stack">
        <div className="stack">
          <TaskSummary task={task} />
        </div>
        <div className="row">
          <Segmented
            label="Part of the task"
            options={tabs.map((id) => ({ id, label: id }))}
            value={tab}
            onChange={(next) => choose({ tab: next, stage })}
          />
          {tab !== 'Deliverables' && (
            <DeliverablesLine items={deliverables.items ?? []} onOpen={openDeliverable} />
          )}
        </div>
      </div>
      {isReviewing && <PlanReview task={task} promptId={review.id} />}
      {tab === 'Deliverables' && (
        <DeliverablesTab task={task} deliverables={deliverables} picked={picked} onPick={pick} />
      )}
      {!isReviewing && tab !== 'Deliverables' && <Part task={task} tab={tab} />}
      <div className="dock task-dock">
        <FormattingProblem />
        <SnapshotNotice workspace={task.workspace} />
        <OutcomeNotice />
        {tab !== 'Log' && <RunningJobs onShow={() => choose({ tab: 'Log', stage })} />}
        {prompts.length === 0 && <TaskLessons taskId={task.id} />}
        {review && !isReviewing && (
          <Callout
            tone="warn"
            actions={<Button onClick={() => choose({ tab: 'Plan', stage })}>Review it</Button>}
          >
            The plan waits for you.
          </Callout>
        )}
        <SessionPrompts
          sessionId={task.id}
          mode={task.permission_mode}
          prompts={prompts}
          tools={<ReviewResult prompt={prompts[0]} />}
        />
        {!isReviewing && <SteerBox task={task} />}
      </div>
    </>
  )
}

/** Leads from a doubtful result to the changes that the user is asked to accept. */
function ReviewResult({ prompt }: { prompt: Prompt | undefined }): ReactNode {
  if (prompt?.type !== 'approval' || prompt.tool !== TASK_APPROVALS.result) return null
  return (
    <Button look="quiet" icon={ScanEye} onClick={() => setReview({ subtask: prompt.source?.subtask })}>
      Review its changes
    </Button>
  )
}

function Part({ task, tab }: { task: TaskView; tab: Tab }): ReactNode {
  if (tab === 'Plan') return <LivePlan task={task} />
  if (tab === 'Planner') return <PlannerWork />
  return (
    <div key={tab} className="task-page">
      <div className="column">
        {tab === 'Report' && <Report task={task} />}
        {tab === 'Changes' && <TaskChanges />}
        {tab === 'Log' && <JobsPanel />}
        {tab === 'Log' && <EventLog taskId={task.id} />}
        {tab === 'Archive' && <MemoryArchive taskId={task.id} />}
      </div>
    </div>
  )
}
