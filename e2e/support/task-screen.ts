import type { Locator } from 'playwright/test'
import type { LoomWindow } from './window'

/** The parts of the window that show tasks. */
export class TaskScreen {
  readonly list: Locator
  readonly status: Locator
  readonly plan: Locator
  readonly review: Locator
  readonly subtask: Locator
  readonly transcript: Locator
  readonly report: Locator

  constructor({ page }: LoomWindow) {
    this.list = page.getByRole('list', { name: 'Tasks', exact: true })
    this.status = page.getByRole('status', { name: 'Task status' })
    this.plan = page.getByRole('listbox', { name: 'Plan' })
    this.review = page.getByRole('region', { name: 'Plan review' })
    this.subtask = page.getByRole('region', { name: 'Subtask', exact: true })
    this.transcript = page.getByRole('region', { name: 'Transcript' })
    this.report = page.getByRole('region', { name: 'Report' })
  }

  node(id: string): Locator {
    return this.plan.getByRole('option', { name: new RegExp(`^${id} `) })
  }

  attempt(number: number): Locator {
    return this.subtask.getByRole('region', { name: `Attempt ${number}` })
  }
}
