import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ProcessMetric } from 'electron'
import { storeSession, writeSessions } from '../e2e/support/long-session'
import { BUILD, expect, type Loom, SWITCHES } from '../e2e/support/loom'
import { sum } from '../src-main/models/tokens'

/** Of all of an app's processes. */
export interface Usage {
  megabytes: number
  cpuMs: number
}

const TICK_MS = 10

const now = (): number => performance.timeOrigin + performance.now()

/** A home with a model, a workspace and ten sessions. The window was last on one of 100 messages. */
export async function returningUser(loom: Loom): Promise<void> {
  const window = await loom.open('auto')
  await expect(window.composer).toBeVisible()
  writeSessions(
    loom,
    Array.from({ length: 9 }, (_, n) => `Session ${n}`),
    20,
  )
  await (await storeSession(loom, window, 'Latest', 100)).click()
  await window.finished('Answer 25 is')
  await window.app.close()
}

/** An Electron process that nothing is attached to. See window-app/main.mjs. */
export class PlainApp {
  private readonly child: ChildProcess
  /** From the spawn until Loom has painted a key, and until it has painted its session. The empty window has one paint. */
  readonly launched: Promise<{ keyMs: number; sessionMs: number }>

  constructor(loom: Loom, kind: 'loom' | 'empty') {
    const args = [join(import.meta.dirname, 'window-app/main.mjs'), ...SWITCHES]
    const env = { ...loom.environment(), BENCH_LOOM: kind === 'loom' ? join(BUILD, 'main/desktop.js') : '' }
    const spawnedAt = now()
    this.child = spawn(String(process.env.LOOM_TEST_ELECTRON), args, {
      env,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    })
    loom.closeLater({ close: () => this.child.kill() })
    this.launched = once(this.child, 'message').then((message) => {
      const [times] = message as [[number, number] | string]
      if (typeof times === 'string') throw new Error(times)
      return { keyMs: times[0] - spawnedAt, sessionMs: times[1] - spawnedAt }
    })
  }

  send(message: string): void {
    this.child.send(message)
  }

  /** On Linux, memory is the proportional set size, which counts a shared page once. */
  async usage(): Promise<Usage> {
    if (process.platform === 'linux') return treeUsage(Number(this.child.pid))
    this.child.send('metrics')
    const [metrics] = (await once(this.child, 'message')) as [ProcessMetric[]]
    return {
      megabytes: sum(metrics.map(({ memory }) => memory.workingSetSize)) / 1024,
      cpuMs: sum(metrics.map(({ cpu }) => cpu.cumulativeCPUUsage ?? NaN)) * 1000,
    }
  }

  async quit(): Promise<void> {
    this.child.send('quit')
    await once(this.child, 'exit')
  }
}

function treeUsage(pid: number): Usage {
  const listed = readdirSync(`/proc/${pid}/task`).map((id) => readOrEmpty(`/proc/${pid}/task/${id}/children`))
  const children = (listed.join(' ').match(/\d+/g) ?? []).map((id) => treeUsage(Number(id)))
  const kilobytes = Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0)
  const afterName = readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/^.*\) /, '')
  const [userTicks, systemTicks] = afterName.split(' ').slice(11, 13)
  return {
    megabytes: kilobytes / 1024 + sum(children.map(({ megabytes }) => megabytes)),
    cpuMs: (Number(userTicks) + Number(systemTicks)) * TICK_MS + sum(children.map(({ cpuMs }) => cpuMs)),
  }
}

/** A thread may have ended since it was listed. */
function readOrEmpty(file: string): string {
  try {
    return readFileSync(file, 'utf8')
  } catch {
    return ''
  }
}
