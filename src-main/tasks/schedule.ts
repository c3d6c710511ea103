import type { Subtask } from '@shared/tasks'
import { LoomError } from '../errors'
import { cutLine, flatten } from '../workspace/lines'
import { workOn } from './attempts'
import { blockedIn, readyIn } from './graph'
import type { TaskHost } from './host'
import { haltOf } from './process/order'
import type { TaskRecord } from './record'
import { giveUp, recover } from './recover'

const REASON_CHARS = 300

/** Starts each subtask as soon as its dependencies have passed and a place is free, until none can run. */
export async function runPlan(host: TaskHost, record: TaskRecord): Promise<void> {
  const working = new Map<string, Promise<void>>()
  // A replan or a wait for a person takes no place.
  const recovering = new Map<string, Promise<void>>()
  const jobs = (): Promise<void>[] => [...working.values(), ...recovering.values()]
  const isFree = ({ id }: { id: string }): boolean => !working.has(id) && !recovering.has(id)

  function begin(among: Map<string, Promise<void>>, id: string, job: typeof workOn): void {
    const running = job(host, record, id).catch((error: unknown) => host.stop(error))
    among.set(
      id,
      running.finally(() => among.delete(id)),
    )
  }

  function skip(subtask: Subtask): Promise<void> {
    const text = `Skipped ${subtask.id}, since something that it depends on failed.`
    return record.put({ ...subtask, status: 'skipped' }, 'subtask_skipped', text)
  }

  /** What is at work may finish. A replan or a question has no point any more, and is ended. */
  async function halt(critical: Subtask): Promise<never> {
    const { id: halted_by } = critical
    const holdBack = async (): Promise<void> => {
      await Promise.all(blockedIn(record.plan).map(skip))
      for (const { id } of record.plan.filter(isFree)) {
        const subtask = record.subtask(id)
        const text = `Skipped ${id}, since the critical phase ${halted_by} failed.`
        if (subtask.status === 'recovering') await giveUp(record, id)
        if (subtask.status === 'pending')
          await record.put({ ...subtask, status: 'skipped', halted_by }, 'subtask_skipped', text)
      }
    }
    await holdBack()
    await Promise.all(working.values())
    host.signal.throwIfAborted()
    const why = cutLine(flatten(critical.attempts.at(-1)?.failure?.message ?? ''), REASON_CHARS)
    const error = new LoomError(
      'task_failed',
      `The critical phase "${halted_by}" failed, so nothing more was started. ${why}`,
    )
    host.stop(error)
    await Promise.all(jobs())
    await holdBack()
    throw error
  }

  try {
    for (;;) {
      // All at once, since a replan may change the plan during any wait.
      await Promise.all(blockedIn(record.plan).map(skip))
      await host.unpaused()
      const critical = haltOf(record.plan)
      if (critical) await halt(critical)
      for (const subtask of record.plan.filter(isFree))
        if (subtask.status === 'recovering') begin(recovering, subtask.id, recover)
      const places = host.config.tasks.parallel - working.size
      for (const { id } of readyIn(record.plan).filter(isFree).slice(0, places)) begin(working, id, workOn)
      if (jobs().length > 0) await Promise.race(jobs())
      else if (blockedIn(record.plan).length === 0) return
    }
  } catch (error) {
    host.stop(error)
    await Promise.all(jobs())
    throw error
  }
}
