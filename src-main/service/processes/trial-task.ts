import type { ProcessTest } from '@shared/process-definition'
import type { ProcessRuntime } from '../../processes/runtime'
import { inMs } from '../../time-limit'
import type { Engine } from '../engine'
import { sandboxStatus } from '../permissions/session-policy'
import { Tasks } from '../tasks/tasks'
import { runSubAgent } from '../turns/sub-agent'
import { Turns } from '../turns/turns'
import { Processes } from './processes'

const WEB_TOOLS = ['web_fetch', 'web_search']

export interface Trial {
  process: ProcessRuntime
  test: ProcessTest
  model: string
  workspace: string
}

/** The trial's folder has none of the workspace's processes, so its task is handed the one that was opened there. */
class OneProcess extends Processes {
  private readonly process: ProcessRuntime

  constructor(engine: Engine, process: ProcessRuntime) {
    super(engine)
    this.process = process
  }

  override async open(): Promise<ProcessRuntime> {
    return this.process
  }
}

/** Runs a real task to its end or its time limit, as if nobody were there, also where a window is open. */
export async function runTrialTask(
  engine: Engine,
  background: Tasks['background'],
  { process, test, model, workspace }: Trial,
): Promise<{ id: string; isLate: boolean }> {
  const { allow, deny } = engine.rules
  const unattended: Engine = {
    ...engine,
    interactive: false,
    processes: new OneProcess(engine, process),
    // The user's allow rules would open the web with no grant.
    rules: { allow, deny: test.requires_network ? deny : [...deny, ...WEB_TOOLS] },
    children: {
      spawn: (caller, prompt, readOnly) => runSubAgent(unattended, turns, caller, { prompt, readOnly }),
      delegate: (caller, goal) => tasks.delegate(caller, goal),
    },
  }
  const turns = new Turns(unattended)
  const tasks = new Tasks(unattended, turns)

  const { config } = await engine.configs.load()
  // With no sandbox a command can reach past the folder, which only the user's own mode may allow.
  const commands = config.permissions.mode === 'auto' || (await sandboxStatus(engine, config)).state === 'on'
  const { id, result } = await tasks.create({
    ...{ workspace, model, goal: test.goal, process: process.definition.name },
    permission_mode: 'auto-edit',
    grants: { edits: true, commands, web: test.requires_network },
    ...{ review_plan: false, confirm_replace: false },
    // The user's check command is for their own projects.
    check: '',
  })

  let isLate = false
  const stop = (): void => void turns.stopAll()
  const timer = setTimeout(() => {
    isLate = true
    stop()
  }, inMs(test.timeout_seconds))
  engine.closing.addEventListener('abort', stop)
  if (engine.closing.aborted) stop()
  try {
    const { status } = await result
    return { id, isLate: isLate && status === 'interrupted' }
  } finally {
    clearTimeout(timer)
    engine.closing.removeEventListener('abort', stop)
    // Loom must wait for these before it closes its store.
    const rest: Promise<void> = Promise.all(tasks.background).then(() => void background.delete(rest))
    background.add(rest)
    if (engine.closing.aborted) await rest
  }
}
