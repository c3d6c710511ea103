import { Play } from 'lucide-react'
import type { FormEvent, ReactNode } from 'react'
import { z } from 'zod'
import { APPROVE } from '../../approvals/shortcuts'
import { call } from '../../client/call'
import { Button } from '../../ui/button'
import { Callout } from '../../ui/feedback'
import { useKept } from '../../ui/kept'
import { useArmed } from '../../ui/use-armed'
import { useRequest } from '../../ui/use-request'
import { useShortcut } from '../../ui/use-shortcut'
import { draftProblems, type DraftSubtask, planOfDraft } from './plan-draft'

interface ReviewActionsProps {
  taskId: string
  promptId: string
  edited: DraftSubtask[] | undefined
}

export function ReviewActions({ taskId: task_id, promptId: id, edited }: ReviewActionsProps): ReactNode {
  const [wish = '', setWish] = useKept(sessionStorage, `wish:${id}`, z.string())
  const { run, pending, value, error } = useRequest<object>()
  const isOpen = useArmed(id) && !pending && value === undefined
  const problems = edited ? draftProblems(edited) : []
  const canRun = isOpen && problems.length === 0

  function answer(approved: boolean, reason?: string): void {
    run(() =>
      approved && edited
        ? call('tasks.run_plan', { task_id, subtasks: planOfDraft(edited) })
        : call('tasks.approve', { task_id, id, approved, reason }),
    )
  }

  // With a wish typed, the key may be meant to send it.
  useShortcut(APPROVE, () => canRun && wish.trim() === '' && answer(true))

  function planAgain(event: FormEvent): void {
    event.preventDefault()
    answer(false, wish.trim())
  }

  return (
    <section className="plan-actions stack" aria-label="Plan review">
      {problems.length > 0 && <Callout tone="warn">{problems.join('\n')}</Callout>}
      {error && <Callout tone="bad">{error}</Callout>}
      <p className="hint">
        {edited && wish.trim()
          ? 'Planning again starts from the planner’s version, without your edits.'
          : 'Nothing has been changed yet. Edit any subtask, then run the plan.'}
      </p>
      <form className="row" onSubmit={planAgain}>
        <input
          className="input grow"
          aria-label="What another plan should do differently"
          placeholder="Or say what to plan differently…"
          dir="auto"
          maxLength={10_000}
          value={wish}
          onChange={(event) => setWish(event.target.value)}
        />
        <Button type="submit" disabled={!isOpen || wish.trim() === ''}>
          Plan again
        </Button>
        <Button disabled={!isOpen} onClick={() => answer(false)}>
          Stop
        </Button>
        <Button
          look="primary"
          icon={Play}
          shortcut={wish.trim() === '' ? APPROVE : undefined}
          disabled={!canRun}
          onClick={() => answer(true)}
        >
          {edited ? 'Run my plan' : 'Run the plan'}
        </Button>
      </form>
    </section>
  )
}
