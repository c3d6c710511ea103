import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { libraryIn, runnerFolder } from '../packages'

export interface Step {
  thinking?: string
  text?: string
  ending?: 'crash' | 'hang' | 'shift'
  loadError?: string
}

interface Logged {
  pid: number
  loaded?: number
  cwd?: string
  variables?: string[]
  history?: { type: string; text?: string; response?: string[] }[]
  settings?: object
}

export function installStandIn(home: string): void {
  const library = libraryIn(runnerFolder(home))
  mkdirSync(dirname(library), { recursive: true })
  writeFileSync(library, readFileSync(join(import.meta.dirname, 'stand-in-library.mjs')))
  writeFileSync(join(dirname(library), 'package.json'), '{"type":"module"}')
}

export function script(model: string, ...steps: Step[]): void {
  writeFileSync(`${model}.script`, JSON.stringify(steps))
}

/** The loads of a model's file, and the requests to it. */
export function logOf(model: string): { loads: Logged[]; requests: Logged[] } {
  const lines = existsSync(`${model}.log`) ? readFileSync(`${model}.log`, 'utf8').trim().split('\n') : []
  const entries = lines.map((line): Logged => JSON.parse(line))
  return { loads: entries.filter(({ loaded }) => loaded), requests: entries.filter(({ history }) => history) }
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}
