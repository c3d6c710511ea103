import type { SessionKind } from '@shared/sessions'
import { hideKeys } from '../known-keys'
import type { ProcessRuntime } from '../processes/runtime'
import { outlineOf } from '../processes/system-text'
import type { Tool } from '../tools/tool'
import { toolsOf } from './assignment'
import type { FollowedProcess } from './processes/processes'
import type { Assignment } from './work'

/** A turn's tools, and what its process adds to the system text. Both follow a switch of process. */
export class TurnProcess {
  tools: readonly Tool[]
  system = ''
  runtime: ProcessRuntime | undefined
  readonly follow: FollowedProcess
  private readonly kind: SessionKind
  private readonly assignment: Assignment | undefined

  constructor(kind: SessionKind, assignment: Assignment | undefined, follow: FollowedProcess) {
    this.kind = kind
    this.assignment = assignment
    this.follow = follow
    this.tools = toolsOf(kind, assignment, undefined)
  }

  async rebind(): Promise<void> {
    // A task's check is the user's own command, which no process limits.
    const runtime = this.kind === 'check' ? undefined : await this.follow()
    if (runtime === this.runtime) return
    this.runtime = runtime
    this.tools = toolsOf(this.kind, this.assignment, runtime)
    this.system = runtime ? hideKeys(this.systemTextOf(runtime)) : ''
  }

  private systemTextOf(runtime: ProcessRuntime): string {
    // A verifier judges by the criteria and the rules, and takes on no persona.
    if (this.kind === 'verifier') return ''
    if (this.kind !== 'conversation') return runtime.system
    const outline = outlineOf(runtime, !runtime.tools.excluded.includes('delegate_task'))
    return `${runtime.system}\n\n${outline}`.trim()
  }
}
