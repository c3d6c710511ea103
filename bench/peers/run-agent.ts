import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import type { ScriptedCall } from '../../e2e/model-server/types'
import type { Agent } from './agents'
import { startInstantModel } from './instant-model'

export interface Run {
  /** From the spawn to the first request for a reply. */
  startMs: number
  /** From each request to the next. */
  stepsMs: number[]
  /** Of each process that is alive at the last request. */
  peaksMiB: number[]
  lastRequest: string
}

/** Linux keeps each process's peak, so nothing has to watch while it runs. */
function peaksIn(group: number): number[] {
  if (process.platform !== 'linux') return []
  const files = execFileSync('pgrep', ['-g', `${group}`], { encoding: 'utf8' }).replace(
    /\d+/g,
    '/proc/$&/status',
  )
  // A helper of the agent's may have ended since.
  const { stdout } = spawnSync('grep', ['-sh', 'VmHWM', ...files.trim().split('\n')], { encoding: 'utf8' })
  return [...stdout.matchAll(/\d+/g)].map(([kiB]) => Number(kiB) / 1024)
}

/** One headless turn, of one call a step. */
export async function runAgent(agent: Agent, home: string, cwd: string, calls: ScriptedCall[]): Promise<Run> {
  let peaksMiB: number[] = []
  const steps = [...calls.map((call) => ({ calls: [call] })), { text: 'Done.' }]
  const model = await startInstantModel(agent.format, steps, () => (peaksMiB = peaksIn(child.pid ?? NaN)))
  const [path, config] = agent.config(model.url)
  mkdirSync(dirname(join(home, path)), { recursive: true })
  writeFileSync(join(home, path), config)

  const [program, ...args] = agent.command
  const env = { PATH: process.env.PATH, HOME: home, PWD: cwd, ...agent.env }
  const started = performance.now()
  const child = spawn(program, args, { cwd, env, detached: true, stdio: ['ignore', 'ignore', 'pipe'] })
  const [said] = await Promise.all([text(child.stderr), once(child, 'exit')])
  model.close()

  const { arrivals } = model
  if (child.exitCode !== 0 || arrivals.length !== steps.length) {
    throw new Error(
      `${agent.name} made ${arrivals.length} of ${steps.length} requests:\n${said.slice(-2000)}`,
    )
  }
  return {
    startMs: (arrivals[0] ?? NaN) - started,
    stepsMs: arrivals.slice(1).map((at, n) => at - (arrivals[n] ?? NaN)),
    peaksMiB,
    lastRequest: model.lastBody(),
  }
}
