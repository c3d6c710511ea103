import { addUsage, NO_USAGE, type Usage } from '@shared/messages'
import type { Spent } from '../../models/cost'

/** What a turn or a run of a task has spent, with all that it started. */
export class Tally {
  spent: Spent = { usage: NO_USAGE, cost: undefined }
  private readonly parent: Tally | undefined
  private readonly onAdded: ((usage: Usage) => void) | undefined

  constructor(parent?: Tally, onAdded?: (usage: Usage) => void) {
    this.parent = parent
    this.onAdded = onAdded
  }

  /** That of the turn or task that the user started. */
  get top(): Tally {
    return this.parent?.top ?? this
  }

  add(usage: Usage, cost: number | undefined): void {
    const before = this.spent
    this.spent = {
      usage: addUsage(before.usage, usage),
      cost: cost === undefined ? before.cost : (before.cost ?? 0) + cost,
    }
    this.onAdded?.(usage)
    this.parent?.add(usage, cost)
  }
}
