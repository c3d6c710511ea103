import type { PermissionMode } from '@shared/permissions'
import type { Workspace } from '@shared/sessions'
import { ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { GrantFields } from '../../approvals/grant-fields'
import { call } from '../../client/call'
import { useChoices } from '../../composer/choices'
import { ModelPicker } from '../../composer/model-picker'
import { SandboxIndicator } from '../../permissions/sandbox'
import { ConfigProblems } from '../../settings/config-problems'
import { useWorkspaceSettings } from '../../settings/store'
import { TrustNotice } from '../../trust/trust-notice'
import { Button } from '../../ui/button'
import { Callout } from '../../ui/feedback'
import { Field, TextField } from '../../ui/fields'
import { useKept } from '../../ui/kept'
import { commandKey } from '../../ui/keys'
import { useRequest } from '../../ui/use-request'
import { useShortcut } from '../../ui/use-shortcut'
import { NEW_TASK, showTask, useTasks } from '../store'
import { readBudget } from './budget'
import { Form, formKeyOf } from './new-task-form'
import { ProcessField } from './process-field'

const START = commandKey('Enter')

const LIMITS = { steps: 'Steps', tokens: 'Tokens', minutes: 'Minutes' } as const

/** In these modes there is nothing to grant. */
const SETTLED: Partial<Record<PermissionMode, string>> = {
  'read-only': 'The mode is Read only, so the task changes nothing, and asks before it uses the web.',
  auto: 'The mode is Auto, so the task edits, runs commands and uses the web alone. It asks before risky steps.',
}

export function NewTask({ workspace }: { workspace: Workspace }): ReactNode {
  const [form = Form.parse({}), keep] = useKept(localStorage, formKeyOf(workspace.path), Form)
  const [unfolded] = useState(form.check + form.steps + form.tokens + form.minutes !== '')
  const settings = useWorkspaceSettings()
  const { model, permission_mode: usualMode = 'ask' } = useChoices()
  const [choosing, setChoosing] = useState(false)
  const settled = choosing ? undefined : SETTLED[usualMode]
  const { run, pending, error } = useRequest<void>()
  const canStart = form.goal.trim() !== '' && !pending
  const edit = (patch: Partial<Form>): void => keep({ ...form, ...patch })

  function start(): void {
    if (!canStart) return
    run(async () => {
      const { goal, process, grants, review_plan, check } = form
      const { id } = await call('tasks.create', {
        ...{ goal, process, review_plan, model, workspace: workspace.path, confirm_replace: true },
        // Under `ask`, the boxes are the whole of what it may do alone.
        ...(settled ? { permission_mode: usualMode } : { permission_mode: 'ask', grants }),
        check: check.trim() || undefined,
        budget: readBudget(form),
      })
      keep(undefined)
      if (useTasks.getState().openId === NEW_TASK) showTask(id)
    })
  }
  useShortcut(START, start)

  return (
    <>
      <header className="row">
        <h1>New task</h1>
      </header>
      <div className="task-page">
        <div className="new-task column stack">
          <TextField
            label="Goal"
            placeholder="What should be true when you come back?"
            hint="Loom makes a plan, works through it and verifies each part. You can steer it, or walk away."
            autoFocus
            data-default-focus
            value={form.goal}
            onChange={(goal) => edit({ goal })}
          />
          <ProcessField chosen={form.process} onChoose={(process) => edit({ process })} />
          {settled ? (
            <Callout
              tone="info"
              actions={<Button onClick={() => setChoosing(true)}>Choose for this task</Button>}
            >
              {settled}
            </Callout>
          ) : (
            <GrantFields grants={form.grants} onChange={(grants) => edit({ grants })} />
          )}
          <label className="row">
            <input
              type="checkbox"
              checked={form.review_plan}
              onChange={() => edit({ review_plan: !form.review_plan })}
            />
            Review the plan first
          </label>
          <details className="advanced" open={unfolded}>
            <summary className="row">
              <ChevronRight /> Check command and budget
            </summary>
            <div className="stack">
              <Field
                label="Check command"
                placeholder="As in the config"
                hint="Such as npm test. It must pass after each subtask that changed a file."
                value={form.check}
                onChange={(check) => edit({ check })}
              />
              <div className="budget-fields">
                {(['steps', 'tokens', 'minutes'] as const).map((limit) => (
                  <Field
                    key={limit}
                    label={`${LIMITS[limit]} at most`}
                    placeholder="As in the config"
                    value={form[limit]}
                    onChange={(typed) => edit({ [limit]: typed })}
                  />
                ))}
              </div>
            </div>
          </details>
          <ConfigProblems settings={settings} />
          <TrustNotice />
          <footer className="stack">
            {error && <Callout tone="bad">{error}</Callout>}
            <div className="row">
              <ModelPicker model={model} />
              <SandboxIndicator />
              <span className="grow" />
              <Button look="primary" shortcut={START} disabled={!canStart} onClick={start}>
                Start the task
              </Button>
            </div>
          </footer>
        </div>
      </div>
    </>
  )
}
