import { mkdtemp, realpath, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { ProcessTest } from '@shared/process-definition'
import type { TestResult } from '@shared/processes'
import type { TaskView } from '@shared/tasks'
import { mayRead } from '../../policy/decide'
import { checkFiles, productOf } from '../../tasks/verify/files'
import { type Reader, searchFiles, searchPassages } from '../../tasks/verify/passages'
import type { Engine } from '../engine'
import { policyOf } from '../permissions/session-policy'
import type { Tasks } from '../tasks/tasks'
import { viewOf } from '../tasks/view'
import { runTrialTask, type Trial } from './trial-task'

export type Outcome = Omit<TestResult, 'id' | 'mode'>

/** A real task in a new folder, which is kept where the test fails. */
export async function runLive(
  engine: Engine,
  tasks: Tasks,
  trial: Omit<Trial, 'workspace'>,
): Promise<Outcome> {
  const { test, process } = trial
  const workspace = await realpath(await mkdtemp(join(tmpdir(), `loom-test-${process.definition.name}-`)))
  const remove = (): Promise<void> => rm(workspace, { recursive: true, force: true, maxRetries: 3 })
  const { id, isLate } = await runTrialTask(engine, tasks.background, { ...trial, workspace }).catch(
    async (error: unknown) => {
      await remove()
      throw error
    },
  )
  const task = await viewOf(engine, id)
  const reasons = isLate
    ? [`The task was stopped at the test's timeout_seconds (${test.timeout_seconds}).`]
    : task.status === 'completed'
      ? await unmet(test, task, await readerFor(engine, task))
      : [`The task ended as ${task.status}. ${task.reason ?? ''}`.trim()]
  if (reasons.length > 0)
    return { status: 'failed', reasons: [...reasons, `Its files are kept in ${workspace}`], task_id: id }
  await remove()
  return { status: 'passed', reasons: [], task_id: id }
}

/** The acceptance, judged on the task's real plan, files and answers. */
async function unmet({ acceptance }: ProcessTest, task: TaskView, reader: Reader): Promise<string[]> {
  const { phases, deliverables, verification } = acceptance
  const reasons = phases.must_include.flatMap((id) => {
    const status = task.subtasks.find((subtask) => subtask.id === id)?.status
    if (status === 'completed') return []
    return status
      ? `The phase "${id}" did not pass: its status is ${status}.`
      : `The plan has no phase "${id}".`
  })

  const { checks } = await checkFiles(task.workspace, deliverables.must_exist, deliverables.must_exist)
  reasons.push(...checks.flatMap(({ passed, detail }) => (passed ? [] : detail.split('\n'))))

  const patterns = verification.forbidden_patterns
  const inFiles = await searchFiles(reader, productOf(deliverables.must_exist, task.files), patterns)
  const answers = task.subtasks
    .filter(({ status }) => status === 'completed')
    .map(({ id, attempts }) => ({ name: `the answer of ${id}`, text: attempts.at(-1)?.answer ?? '' }))
  for (const [index, pattern] of patterns.entries()) {
    const searches = [inFiles[index] ?? [], await searchPassages(answers, pattern, reader.signal)].flat()
    for (const { hits, gaps } of searches)
      reasons.push(
        ...hits.map((hit) => `The forbidden pattern ${pattern} matches: ${hit}.`),
        ...gaps.map((gap) => `The forbidden pattern ${pattern} was not checked in full. ${gap}`),
      )
  }
  return reasons
}

async function readerFor(
  engine: Engine,
  { id, workspace, permission_mode, grants }: TaskView,
): Promise<Reader> {
  const subject = { id, workspace, mode: permission_mode, grants }
  const policy = await policyOf(engine, subject, await engine.configs.load(workspace), undefined)
  return {
    workspace,
    signal: engine.closing,
    offload: engine.threads.offloadFor(engine.closing),
    mayRead: async (path) => mayRead(policy, path),
  }
}
