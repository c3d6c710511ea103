import type { ParsedInput } from '@shared/contract'
import { isProcessPath, type ProcessDefinition, ProcessTest } from '@shared/process-definition'
import { errorsInWords, type TestResult } from '@shared/processes'
import { hasCode, LoomError, toLoomError } from '../../errors'
import type { CatalogEntry } from '../../processes/entries'
import { type OwnTools, ownToolsOf, toolsOf } from '../../processes/entry-tools'
import type { ProcessRuntime } from '../../processes/runtime'
import { patternProblems, undeclared } from '../../processes/trials/acceptance'
import { loadedTools, toolProblems } from '../../processes/trials/tools'
import { findName } from '../../tools/names'
import type { Engine } from '../engine'
import { chooseModel } from '../model-access'
import type { Tasks } from '../tasks/tasks'
import { type Outcome, runLive } from './trial-live'
import { phaseProblems } from './trial-plan'

/** For a process that has no tests, or whose tests cannot be read. */
const WIRING = ProcessTest.parse({ id: 'wiring' })

type Request = ParsedInput<'trials.run'>

/** A process that was opened once, for all of its tests. */
interface Subject {
  definition: ProcessDefinition
  /** Where it does not activate, the reason. */
  runtime: ProcessRuntime | string
  tools: OwnTools
  /** Its tools do not run, so they are judged as they read. */
  isByPath: boolean
}

/** One after the other, so that a live test has the model to itself. */
export async function runTrials(
  engine: Engine,
  tasks: Tasks,
  request: Request,
): Promise<{ name: string; results: TestResult[] }> {
  const { ref, entry } = await located(engine, request)
  const { name, definition, findings, source } = entry
  if (!definition) {
    const reasons = errorsInWords(findings)
    return { name, results: [{ id: WIRING.id, mode: WIRING.mode, ...judged(reasons) }] }
  }
  const tests = chosen(definition.tests.length > 0 ? definition.tests : [WIRING], request.only)
  const runtime = await opened(engine, ref, request.workspace)
  const isByPath = source.kind === 'path'
  const inspected = ownToolsOf(await toolsOf(entry))
  const tools = isByPath || typeof runtime === 'string' ? inspected : loadedTools(inspected, runtime)
  const subject = { definition, runtime, tools, isByPath }

  const results: TestResult[] = []
  for (const test of tests) {
    engine.closing.throwIfAborted()
    const outcome =
      test.mode === 'live'
        ? await tryLive(engine, tasks, subject, test, request)
        : judged([...(await wiringProblems(engine, subject, test)), ...undeclared(definition, test)])
    results.push({ id: test.id, mode: test.mode, ...outcome })
  }
  return { name, results }
}

/** A bare name that no process has may be a folder in the workspace, as `process new` leaves one. */
async function located(
  { processes }: Engine,
  { process: ref, workspace }: Request,
): Promise<{ ref: string; entry: CatalogEntry }> {
  try {
    return { ref, entry: await processes.find(ref, workspace) }
  } catch (error) {
    if (isProcessPath(ref) || !hasCode(error, 'not_found')) throw error
    const entry = await processes.find(`./${ref}`, workspace).catch((other: unknown) => {
      throw hasCode(other, 'not_found') ? error : other
    })
    return { ref: `./${ref}`, entry }
  }
}

function chosen(tests: ProcessTest[], only: string | undefined): ProcessTest[] {
  const wanted = tests.filter(({ id }) => only === undefined || id === only)
  if (wanted.length > 0) return wanted
  const ids = tests.map(({ id }) => id).join(', ')
  throw new LoomError('not_found', `The process has no test "${only}". Its tests: ${ids}.`)
}

async function opened({ processes }: Engine, ref: string, workspace?: string): Promise<Subject['runtime']> {
  try {
    return (await processes.open(ref, workspace)) ?? `"${ref}" stands for no process. Give it another name.`
  } catch (error) {
    const { code, message } = toLoomError(error)
    if (code === 'internal') throw error
    return message
  }
}

async function wiringProblems(
  { closing }: Engine,
  { definition, runtime, tools, isByPath }: Subject,
  test: ProcessTest,
): Promise<string[]> {
  if (typeof runtime === 'string' && !isByPath) return runtime.split('\n')
  return [
    ...toolProblems(definition, test, tools),
    ...phaseProblems(definition),
    ...(await patternProblems(definition, test, closing)),
  ]
}

/** No model's time is spent on a process whose wiring is at fault. */
async function tryLive(
  engine: Engine,
  tasks: Tasks,
  subject: Subject,
  test: ProcessTest,
  { live, model }: Request,
): Promise<Outcome> {
  if (!live) return skipped('It runs a real task with your model. Add --live to run it.')
  const problems = await wiringProblems(engine, subject, test)
  if (test.goal.trim() === '') problems.push('A live test needs a goal.')
  if (problems.length > 0) return judged(problems)

  const { runtime, tools, isByPath } = subject
  if (typeof runtime === 'string') return skipped(runtime)
  const withheld = isByPath ? test.requires_tools.filter((name) => findName(name, tools.bundled)) : []
  if (withheld.length > 0)
    return skipped(
      `It requires ${withheld.join(', ')}, and a process that is named by its path runs no code. Install it, and test it by its name.`,
    )
  const { config } = await engine.configs.load()
  if ((model ?? config.default_model) === undefined)
    return skipped('No model is set up. Add one in Settings, or under "models" in config.yaml.')
  return runLive(engine, tasks, { process: runtime, test, model: chooseModel(config, model).name })
}

function judged(reasons: string[]): Outcome {
  return { status: reasons.length > 0 ? 'failed' : 'passed', reasons }
}

function skipped(reason: string): Outcome {
  return { status: 'skipped', reasons: [reason] }
}
