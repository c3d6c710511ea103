import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import type { Todo } from '@shared/todos'
import { applyUnrecorded } from '../../changelog/record'
import { WebConfig } from '../../config/schema'
import { parseInput } from '../../parse-input'
import { createFetch } from '../../network/fetch'
import { isOffLimits } from '../../policy/decide'
import type { Clearance } from '../../policy/request'
import { plainPolicy } from '../../policy/testing/plain-policy'
import { Sandbox } from '../../sandbox/sandbox'
import { BackgroundJobs } from '../../shell/background-jobs'
import { tempFolder } from '../../testing/temp'
import { ToolThreads } from '../offload/offload'
import type { Action, Tool, ToolContext, ToolOutput } from '../tool'

export interface TestContext extends ToolContext {
  /** What the calls run with this context have shown the model. */
  seen: Map<string, string>
}

export function testContext(workspace: string, overrides: Partial<ToolContext> = {}): TestContext {
  const home = overrides.home ?? tempFolder()
  const outputFolder = join(home, 'outputs')
  const policy = { ...plainPolicy(workspace, home), outputFolder }
  const seen = new Map<string, string>()
  let todos: Todo[] = []
  const jobs = new BackgroundJobs(() => undefined)
  onTestFinished(() => jobs.close())
  const signal = overrides.signal ?? new AbortController().signal
  const network = createFetch()
  const sandbox = new Sandbox()
  onTestFinished(() => network.close())
  onTestFinished(() => sandbox.close())
  return {
    network,
    sandbox,
    web: WebConfig.parse({}),
    offload: new ToolThreads().offloadFor(signal),
    reach: async () => undefined,
    workspace,
    home,
    outputFolder,
    isOffLimits: (path, root) => isOffLimits(policy, 'any', path, root),
    secretVariables: [],
    maxResultChars: 50_000,
    signal,
    seen,
    conversation: async () => [],
    related: [],
    helpers: { spawn: needsService, delegate: needsService },
    seenHash: async (path) => seen.get(path),
    output: () => undefined,
    askUser: async () => undefined,
    todos: {
      read: async () => todos,
      write: async (items) => {
        todos = items
      },
    },
    jobs: jobs.of('session'),
    ...overrides,
  }
}

export async function prepareTool<Args>(
  tool: Tool<Args>,
  args: unknown,
  context: ToolContext,
): Promise<Action> {
  return tool.prepare(parseInput(tool.parameters, args), context)
}

/** What follows an approval. */
export async function runAction(
  action: Action,
  context: ToolContext | TestContext,
  clearance: Clearance = { sandboxed: false, unlocked: [] },
): Promise<ToolOutput> {
  await applyUnrecorded(action.writes ?? [])
  const output = await action.run(clearance)
  if ('seen' in context) for (const { path, hash } of output.seen ?? []) context.seen.set(path, hash)
  return output
}

/** One approved call. A failure is thrown. */
export async function runTool<Args>(
  tool: Tool<Args>,
  args: unknown,
  context: ToolContext | TestContext,
): Promise<ToolOutput> {
  return runAction(await prepareTool(tool, args, context), context)
}

function needsService(): Promise<never> {
  return Promise.reject(new Error('A helper needs the whole service.'))
}
