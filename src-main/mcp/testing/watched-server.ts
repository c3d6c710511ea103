import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '../../testing/temp'
import { type Script, scriptedServer, type StdioSettings } from './servers'

interface Received {
  id?: number
  method: string
  params?: Record<string, unknown>
}

export interface WatchedServer {
  settings: StdioSettings
  /** The id of each process that it was started as. */
  starts(): number[]
  /** Those of them, and of their children, that still run. */
  running(): number[]
  received(method: string): Received[]
}

/** A scripted server, and what became of it. */
export function watchedServer(script: Script = {}): WatchedServer {
  const journal = join(tempFolder({ journal: '' }), 'journal')
  const entries = (): { started?: number; child?: number; received?: Received }[] =>
    readFileSync(journal, 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line))
  return {
    settings: scriptedServer({ ...script, journal }),
    starts: () => entries().flatMap(({ started }) => started ?? []),
    running: () =>
      entries()
        .flatMap(({ started, child }) => started ?? child ?? [])
        .filter(isRunning),
    received: (method) => entries().flatMap(({ received }) => (received?.method === method ? received : [])),
  }
}

/** An orphan that has ended stays a zombie in a container whose first process collects none. */
function isRunning(pid: number): boolean {
  return /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout)
}
