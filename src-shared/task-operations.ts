import { z } from 'zod'
import { Empty, InTask, Learn, operation, Path } from './operation'
import { PageQuery, pageOf } from './page'
import { Grants, PermissionMode } from './permissions'
import { PlannedSubtask } from './plan'
import { ProcessRef } from './processes'
import { ApprovalAnswer } from './prompts'
import { ModelName } from './settings'
import { Memory, Task, TaskEvent, TaskView } from './tasks'
import { CallbackUrl } from './webhooks'

const Words = z
  .string()
  .trim()
  .min(1, 'It is empty.')
  .max(100_000, 'It may have 100,000 characters. Save the text as a file and name that.')

/** What is left out comes from the config. */
const Budget = z.strictObject({
  steps: z.number().int().positive().optional(),
  tokens: z.number().int().positive().optional(),
  seconds: z.number().positive().optional(),
})

export const Steering = { message: Words, learn: Learn }

export const taskOperations = {
  /** Newest first. */
  'tasks.list': operation('GET /tasks', PageQuery.extend({ workspace: Path.optional() }), pageOf(Task)),
  /** Answers once the task is stored and has begun. */
  'tasks.create': operation(
    'POST /tasks',
    z.object({
      goal: Words,
      learn: Learn,
      workspace: Path,
      model: ModelName.optional(),
      permission_mode: PermissionMode.optional(),
      /** Without it, the workspace's active process, or else process.default. */
      process: ProcessRef.optional(),
      /** It asks before it replaces deliverables that are there already. Otherwise it only warns. */
      confirm_replace: z.boolean().default(false),
      /** What it may do alone, beyond what the mode allows. With `ask`, its first prompt asks for that. */
      grants: z.union([Grants, z.literal('ask')]).optional(),
      /** Its first plan waits for approval, and can be edited meanwhile. */
      review_plan: z.boolean().default(false),
      /** Takes the place of `tasks.check` in the config. Empty for none. */
      check: z.string().trim().max(10_000).optional(),
      budget: Budget.optional(),
      /** Gets a webhook when the task ends or needs a person. */
      callback_url: CallbackUrl.optional(),
    }),
    Task,
  ),
  'tasks.get': operation('GET /tasks/:task_id', InTask, TaskView),
  /** Oldest first. A cursor is the `seq` after which to go on. */
  'tasks.log': operation('GET /tasks/:task_id/log', InTask.extend(PageQuery.shape), pageOf(TaskEvent)),
  'tasks.memory': operation('GET /tasks/:task_id/memory', InTask.extend(PageQuery.shape), pageOf(Memory)),
  /** All of its state, with its log and archive. */
  'tasks.export': operation('GET /tasks/:task_id/export', InTask, z.object({ yaml: z.string() })),
  /** Approves the plan that waits for review, with the user's own subtasks in its place. */
  'tasks.run_plan': operation(
    'PUT /tasks/:task_id/plan',
    InTask.extend({ subtasks: z.array(PlannedSubtask) }),
    Empty,
  ),
  /** Running subtasks hear it at their next step, and later ones from the start. */
  'tasks.steer': operation('POST /tasks/:task_id/steer', InTask.extend(Steering), Empty),
  /** The steps under way finish, and no other begins. */
  'tasks.pause': operation('POST /tasks/:task_id/pause', InTask, Empty),
  /** Goes on with a task that is paused, interrupted or failed. */
  'tasks.resume': operation(
    'POST /tasks/:task_id/resume',
    InTask.extend({
      model: ModelName.optional(),
      permission_mode: PermissionMode.optional(),
      budget: Budget.optional(),
    }),
    Empty,
  ),
  /** Answers once it has stopped, also where another Loom runs it. */
  'tasks.cancel': operation('DELETE /tasks/:task_id', InTask, Empty),
  /** For any prompt of the task. A question takes `reason` as its answer, else its first option or, if denied, its last. */
  'tasks.approve': operation(
    'POST /tasks/:task_id/approve',
    InTask.extend({ id: z.string(), ...ApprovalAnswer.shape }),
    Empty,
  ),
}
