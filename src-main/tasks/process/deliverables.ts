import { deliverablesOf } from '@shared/process-definition'
import { TASK_APPROVALS } from '@shared/prompts'
import type { AttemptFailure } from '@shared/tasks'
import { counted } from '@shared/words'
import { flatten } from '../../workspace/lines'
import type { TaskHost } from '../host'
import type { TaskRecord } from '../record'
import { findFile, type Found } from '../verify/files'
import { filesOf, phaseOf } from './phases'

/** Asks or warns, once a task, where deliverables are there already. False where the user wants to keep them. */
export async function mayReplace(host: TaskHost, record: TaskRecord): Promise<boolean> {
  if (!host.process || record.state.earlier_deliverables) return true
  const there: string[] = []
  for (const { path } of deliverablesOf(host.process)) if (await fileAt(host, path)) there.push(path)
  const answer =
    there.length > 0 && record.state.confirm_replace
      ? await host.approve({
          tool: TASK_APPROVALS.replace,
          title: `Replace ${counted(there.length, 'existing deliverable')}`,
          reason: `The process ${host.process.name} writes files that are in this folder already. That can be undone.`,
          preview: { type: 'list', lines: there },
          choices: { approve: 'Replace', deny: "Don't start" },
        })
      : undefined
  if (answer?.approved === false) return false
  const patch = { earlier_deliverables: there }
  const warning = `These deliverables exist already and may be replaced, which can be undone: ${there.join(', ')}.`
  await (answer || there.length === 0 ? record.update(patch) : record.update(patch, 'warning', warning))
  return true
}

/** The last look before a phase passes. A file may go while a command, a verifier or a person judges the work. */
export async function lostDeliverables(host: TaskHost, id: string): Promise<AttemptFailure | undefined> {
  const lost: string[] = []
  for (const path of filesOf(phaseOf(host.process, id)))
    if (!(await fileAt(host, path))?.size) lost.push(`The deliverable ${flatten(path)} is missing or empty.`)
  return lost.length > 0 ? { category: 'missing_file', message: lost.join('\n') } : undefined
}

/** One that cannot be looked at counts as absent. The check of its phase names the cause. */
function fileAt({ workspace }: TaskHost, path: string): Promise<Found | undefined> {
  return findFile(workspace, path).catch(() => undefined)
}
