import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { onTestFinished } from 'vitest'
import type { Fixture } from '../../service/testing/fixture'
import { SHORT_LIVED } from '../../testing/short-lived'

/** The built command, which `npm test` makes first. */
export const CLI = resolve(import.meta.dirname, '../../..', process.env.LOOM_OUT_DIR ?? 'out', 'main/cli.js')

export class CliRun {
  stdout = ''
  stderr = ''
  code: number | null = null
  readonly child: ChildProcessWithoutNullStreams
  readonly ended: Promise<this>

  constructor({ home, workspace }: Pick<Fixture, 'home' | 'workspace'>, args: string[], env: object = {}) {
    this.child = spawn(process.execPath, [...SHORT_LIVED, CLI, ...args], {
      cwd: workspace,
      env: { ...process.env, LOOM_HOME: home, LOOM_KEEP_AWAKE: 'off', ...env },
    })
    this.child.stdout.setEncoding('utf8').on('data', (text: string) => (this.stdout += text))
    this.child.stderr.setEncoding('utf8').on('data', (text: string) => (this.stderr += text))
    this.ended = once(this.child, 'close').then(() => Object.assign(this, { code: this.child.exitCode }))
    onTestFinished(async () => {
      this.child.kill('SIGKILL')
      await this.ended
    })
  }

  /** Each whole line of `--json` output so far. */
  get events(): Record<string, unknown>[] {
    return this.stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line) as Record<string, unknown>)
  }

  get json(): Record<string, unknown>[] {
    return JSON.parse(this.stdout) as Record<string, unknown>[]
  }
}

export function loom(fixture: Fixture, args: string[], stdin: string | Buffer = ''): Promise<CliRun> {
  const run = new CliRun(fixture, args)
  run.child.stdin.end(stdin)
  return run.ended
}
