import { z } from 'zod'
import type { PreviewPart } from '@shared/deliverables'
import { Path } from '@shared/operation'
import { findingInWords } from '@shared/processes'
import { LoomError } from '../../errors'
import { headOf } from '../../workspace/lines'
import { resolvePath } from '../../workspace/paths'
import { short, summaryOf, summaryText, TaskSummary } from './task-state'
import { Cursor, defineTool, nextPage, READS, TaskId, textOf, Workspace } from './tool'

const PROCESS_PAGE = 50
const TASK_PAGE = 20
const PART_CHARS = 20_000

export const listProcesses = defineTool({
  name: 'list_processes',
  description:
    'The processes that start_task can use. A process is a way of working with fixed phases, checks and deliverables.',
  annotations: { title: 'List processes', ...READS },
  input: z.strictObject({ workspace: Workspace, cursor: Cursor }),
  output: z.object({
    processes: z.array(
      z.object({ name: z.string(), description: z.string(), problem: z.string().optional() }),
    ),
    next_cursor: z.string().optional(),
  }),
  async run({ workspace: given, cursor }, { service, leave }) {
    const workspace = given === undefined ? leave.flags.workspace : await leave.workspace(given)
    const { items, next_cursor } = await service.call('processes.list', {
      workspace,
      cursor,
      limit: PROCESS_PAGE,
    })
    const processes = items.map(({ name, description, findings }) => {
      const error = findings.find(({ severity }) => severity === 'error')
      return {
        name,
        description: short(description),
        ...(error && { problem: short(findingInWords(error)) }),
      }
    })
    const lines = processes.map(
      ({ name, description, problem }) =>
        `- ${name}: ${problem ? `cannot be used. ${problem}` : description}`,
    )
    return {
      data: { processes, next_cursor: next_cursor ?? undefined },
      text: textOf(...lines, nextPage(next_cursor)),
    }
  },
})

export const listTasks = defineTool({
  name: 'list_tasks',
  description: 'The tasks that this server may reach, newest first, also those started elsewhere.',
  annotations: { title: 'List tasks', ...READS },
  input: z.strictObject({ workspace: Workspace.describe('Only those of this folder'), cursor: Cursor }),
  output: z.object({ tasks: z.array(TaskSummary), next_cursor: z.string().optional() }),
  async run(input, { service, leave }) {
    const workspace = input.workspace && (await resolvePath(leave.flags.workspace, input.workspace)).absolute
    const tasks: TaskSummary[] = []
    let { cursor } = input
    do {
      const page = await service.call('tasks.list', { workspace, cursor, limit: TASK_PAGE })
      tasks.push(...page.items.filter((task) => leave.reaches(task.workspace)).map(summaryOf))
      cursor = page.next_cursor ?? undefined
    } while (cursor !== undefined && tasks.length < TASK_PAGE)
    const lines = tasks.map((task) => `- ${summaryText(task)}: ${task.goal}`)
    return {
      data: { tasks, next_cursor: cursor },
      text: textOf(...lines, nextPage(cursor ?? null)) || 'There are no tasks. start_task starts one.',
    }
  },
})

export const readDeliverable = defineTool({
  name: 'read_deliverable',
  description: "The text of a deliverable that a task's process has written. get_task lists them.",
  annotations: { title: 'Read a deliverable', ...READS },
  input: z.strictObject({
    task_id: TaskId,
    path: Path,
    offset: z.int().min(0).default(0).describe('next_offset of the part before'),
  }),
  output: z.object({ text: z.string(), next_offset: z.number().optional(), truncated: z.boolean() }),
  async run({ task_id, path, offset }, { service, leave }) {
    await leave.task(task_id)
    const { items } = await service.call('deliverables.list', { task_id })
    // Any other content is the user's, and no rule has been asked about it.
    const written = items.filter(({ state }) => state === 'written').map((each) => each.path)
    if (!written.includes(path)) {
      const others = written.length > 0 ? `These are: ${short(written.join(', '))}` : 'It has none.'
      throw new LoomError('not_found', `${path} is no deliverable as this task wrote it. ${others}`)
    }
    const { parts, truncated } = await service.call('deliverables.preview', { task_id, path })
    const whole = parts.map(partText).join('\n\n')
    const text = headOf(whole.slice(offset), PART_CHARS)
    const next_offset = offset + text.length < whole.length ? offset + text.length : undefined
    return {
      data: { text, next_offset, truncated },
      text: textOf(
        text || '[There is no text here.]',
        next_offset === undefined
          ? truncated && '[The file holds more than Loom shows.]'
          : `[There is more. Call again with offset ${next_offset}.]`,
      ),
    }
  },
})

function partText(part: PreviewPart): string {
  switch (part.type) {
    case 'markdown':
      return part.text
    case 'text':
      return textOf(part.caption, part.text)
    case 'table':
      return textOf(part.caption, ...[part.columns, ...part.rows].map((row) => row.join('\t')))
    case 'image':
      return '[An image]'
  }
}
