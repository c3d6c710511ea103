import type { SessionKind } from '@shared/sessions'
import type { KnownModel } from '../../agent/context/gauge'
import { LoomError } from '../../errors'
import { hideKeys } from '../../known-keys'
import { isMcpName } from '../../policy/rule-names'
import type { ProcessRuntime } from '../../processes/runtime'
import { outlineOf } from '../../processes/system-text'
import { NO_SKILLS, skillsOfTurn, type TurnSkills } from '../../tools/skill'
import type { Tool } from '../../tools/tool'
import type { Engine } from '../engine'
import { isJudge } from '../history/kinds'
import { quoted } from '../mcp/turn-news'
import { type ServerScope, TurnServers } from '../mcp/turn-servers'
import type { FollowedProcess } from '../processes/processes'
import type { Assignment } from '../work'
import { toolsOf } from './tools'

interface Scope extends Omit<ServerScope, 'readOnly'> {
  kind: SessionKind
  assignment: Assignment | undefined
  follow: FollowedProcess
}

/** A turn's tools, and what its process and its MCP servers add to the system text. Both follow a change of those. */
export class TurnProcess {
  tools: readonly Tool[]
  system = ''
  runtime: ProcessRuntime | undefined
  skills: TurnSkills = NO_SKILLS
  readonly follow: FollowedProcess
  readonly servers: TurnServers
  private readonly home: string
  private readonly scope: Scope
  /** A verifier and a check have only Loom's own tools: the work that they judge may have shaped any other. */
  private readonly judges: boolean
  private model: KnownModel | undefined
  private sources: unknown[] = []

  constructor(engine: Engine, scope: Scope) {
    const { kind, assignment } = scope
    this.home = engine.home
    this.scope = scope
    this.follow = scope.follow
    this.judges = isJudge(scope)
    this.servers = new TurnServers(engine, { ...scope, readOnly: assignment?.readOnly ?? false })
    this.tools = toolsOf(kind, assignment, undefined)
  }

  async rebind(): Promise<void> {
    const { kind, workspace, assignment } = this.scope
    if (!this.judges && this.skills === NO_SKILLS)
      this.skills = await (assignment?.skills?.() ?? skillsOfTurn({ home: this.home, workspace }))
    // A task's check is the user's own command, which no process limits.
    this.runtime = kind === 'check' ? undefined : await this.follow()
    this.compose()
  }

  /** Before a request: takes on the servers as they are now. */
  async connect(): Promise<void> {
    if (this.usesServers) await this.servers.refresh()
    await this.rebind()
  }

  /** How many of the servers' tools go with a request depends on the model. */
  suit(model: KnownModel): void {
    this.model = model
    this.compose()
  }

  /** A server's tools are known only once it runs, which is after the process was chosen. */
  requireServed(): void {
    const { runtime, servers } = this
    const missing = runtime?.tools.required.filter((name) => isMcpName(name) && !servers.has(name)) ?? []
    if (!runtime || !this.usesServers || missing.length === 0) return
    throw new LoomError(
      'bad_config',
      `The process "${runtime.definition.name}" requires ${missing.join(', ')}, which no running MCP server offers. Check the server and its switches in Settings, or take that out of tools.required.`,
    )
  }

  private get usesServers(): boolean {
    return !this.judges && !this.scope.assignment?.script
  }

  private compose(): void {
    const { runtime, model, servers, skills } = this
    const sources = [runtime, skills, model?.name, model?.facts.context_window, ...servers.sources]
    if (sources.length === this.sources.length && sources.every((each, at) => each === this.sources[at]))
      return
    this.sources = sources
    const offer = model && servers.offer(model, runtime)
    const added = { skills: skills.tools, served: offer?.tools ?? [] }
    this.tools = toolsOf(this.scope.kind, this.scope.assignment, runtime, added)
    this.system = [
      runtime && hideKeys(this.systemTextOf(runtime)),
      offer?.system,
      this.forPlanner(added.served),
    ]
      .filter(Boolean)
      .join('\n\n')
  }

  private systemTextOf(runtime: ProcessRuntime): string {
    // A verifier judges by the criteria and the rules, and takes on no persona.
    if (this.scope.kind === 'verifier') return ''
    if (this.scope.kind !== 'conversation') return runtime.system
    const outline = outlineOf(runtime, !runtime.tools.excluded.includes('delegate_task'))
    return `${runtime.system}\n\n${outline}`.trim()
  }

  /** It plans for tools that it may not use itself. */
  private forPlanner(served: readonly Tool[]): string {
    const names = [...new Set(served.flatMap(({ mcp }) => mcp?.server ?? []))]
    if (this.scope.kind !== 'planner' || names.length === 0) return ''
    return `Subtasks can use the tools of ${quoted(names)}, those that change things too.`
  }
}
