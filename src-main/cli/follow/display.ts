import type { LoomEvent } from '@shared/events'
import type { Task, TaskEvent, TaskView } from '@shared/tasks'
import type { Service } from '../../service/service'
import { printJson } from '../print'
import type { Child, Sighting } from './family'
import { childJsonOf, taskJsonOf } from './json-events'
import { type Printer, printJsonEvent } from './printer'
import { childLines, type Line, logLines } from './progress'

export interface DisplayOptions {
  service: Service
  printer: Printer
  json: boolean
  /** What the terminal follows. A task's start and end are for its command to print. */
  top: 'conversation' | 'task'
}

/** The entries of a task's log that are shown with facts from its plan. */
const WITH_PLAN: TaskEvent['type'][] = ['planned', 'resumed', 'subtask_completed']

/** Prints what happens in a session and below it, for people or as JSON. */
export class Display {
  private readonly options: DisplayOptions
  /** The children's commands that have yet to start. */
  private readonly commands = new Set<string>()

  constructor(options: DisplayOptions) {
    this.options = options
  }

  async show({ event, child }: Sighting): Promise<void> {
    const { printer, json, top } = this.options
    if (event.type === 'task') return event.event && this.showLog(event.task, event.event, child)
    if (child) return this.showChild(event, child)
    if (top === 'task' && event.type !== 'snapshot' && event.type !== 'learned') return
    if (json) printJsonEvent(event)
    else printer.print(event)
  }

  private showChild(event: LoomEvent, child: Child): void {
    const { json, top } = this.options
    // A task's messages are in its log too.
    if (child.role === 'task' && event.type === 'message') return
    if (event.type === 'tool_call' && event.name === 'shell_execute')
      this.commands.add(`${child.session} ${event.id}`)
    if (event.type === 'tool_started' && !this.commands.delete(`${child.session} ${event.id}`)) return
    if (!json) return this.print(childLines(event, child), child)
    const line = childJsonOf(event, child, top)
    if (line) printJson(line)
  }

  private async showLog(task: Task, entry: TaskEvent, child: Child | undefined): Promise<void> {
    const { service, json } = this.options
    const view = (): Promise<TaskView> => service.call('tasks.get', { task_id: task.id })
    if (json) printJson(taskJsonOf(task.id, entry, entry.type === 'planned' ? await view() : undefined))
    else this.print(logLines(entry, task, WITH_PLAN.includes(entry.type) ? await view() : undefined), child)
  }

  private print(lines: Line[], child: Child | undefined): void {
    for (const { text, style } of lines)
      this.options.printer.aside(child ? `  [${child.label}] ${text}` : text, style)
  }
}
