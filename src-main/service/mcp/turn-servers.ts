import { isDeepStrictEqual } from 'node:util'
import type { SessionEvent } from '@shared/events'
import type { KnownModel } from '../../agent/context/gauge'
import { LoomError } from '../../errors'
import type { Connection } from '../../mcp/connection'
import type { ServerEntry } from '../../mcp/entry'
import { type Adapted, adaptTools } from '../../mcp/tools/describe'
import { offerOf } from '../../mcp/tools/offer'
import { type Server, serverTool } from '../../mcp/tools/server-tool'
import type { ToolRefusal } from '../../models/tool-refusal'
import { namesMcpTool } from '../../policy/rule-names'
import type { ProcessRuntime } from '../../processes/runtime'
import { within } from '../../time-limit'
import type { Tool } from '../../tools/tool'
import { untilAborted } from '../../until-aborted'
import type { WorkspaceConfig } from '../configs'
import type { Engine } from '../engine'
import { entriesOf } from './entries'
import { fitImage } from './turn-images'
import { type Linked, quoted, type ServerNews, serverNews, unsandboxedNews } from './turn-news'

const UNSEEN_WAIT_MS = 100

export interface ServerScope {
  workspace: string
  signal: AbortSignal
  /** A child that only reads. */
  readOnly: boolean
  setup(): Promise<WorkspaceConfig>
  emit(event: SessionEvent): void
}

/** The MCP servers of one turn, as they were at the start of its latest step. */
export class TurnServers {
  /** What the user should know of them now. */
  news: ServerNews[] = []
  linked: Linked[] = []
  private readonly started = new Set<Connection>()
  /** What a model may have meant by a refusal. That is only a guess, so the next turn tries them again. */
  private readonly suspects = new Set<string>()
  private refusals = 0
  private isFirst = true
  private readonly engine: Engine
  private readonly scope: ServerScope

  constructor(engine: Engine, scope: ServerScope) {
    this.engine = engine
    this.scope = scope
  }

  /** The offer is the same for as long as these are. */
  get sources(): unknown[] {
    return [this.refusals, ...this.linked.flatMap(({ entry, tools }) => [entry, tools])]
  }

  /** Starts those that the turn has not, and takes on their lists. */
  async refresh(): Promise<void> {
    const { all, usable, unsandboxed } = await this.entries()
    // Only now are the settings fresh from their files.
    if (this.isFirst) this.engine.mcp.keepOnly(all, this.scope.workspace)
    this.isFirst = false
    const servers = usable.map((entry) => ({ entry, connection: this.engine.mcp.connection(entry) }))
    // One that has failed is tried once in a turn, and not before each step.
    const due = servers.filter(
      ({ connection }) => !this.started.has(connection) || connection.state === 'ready',
    )
    for (const { connection } of due) this.started.add(connection)
    // A server may have been switched off during a long wait.
    if (due.length > 0 && (await this.waitFor(due))) return this.refresh()
    this.linked = servers.map((server) => ({
      ...server,
      tools: adaptTools(server.entry.name, server.connection.tools),
    }))
    this.news = [...unsandboxedNews(unsandboxed), ...this.linked.flatMap(serverNews)]
  }

  offer(model: KnownModel, process: ProcessRuntime | undefined): { tools: Tool[]; system: string } {
    const served = this.linked.map(({ entry, connection, tools }) => {
      const server = this.serverOf(entry)
      return {
        name: entry.name,
        instructions: connection.instructions,
        tools: tools.flatMap((tool) => {
          if (typeof tool.form === 'string') return []
          const why = this.whyBarred(entry, tool, model.name, process)
          const barred = why && `${why}, so this call did not run. Do without it.`
          return [{ ...serverTool(server, tool, tool.form), barred }]
        }),
      }
    })
    return offerOf(served, model.facts.context_window, process?.tools.required ?? [])
  }

  /** Whether a name in a process means a tool that is there and switched on. */
  has(pattern: string): boolean {
    return this.linked.some(({ entry, tools }) =>
      tools.some(
        ({ name, form }) =>
          typeof form !== 'string' &&
          !entry.disabledTools.includes(name) &&
          namesMcpTool(pattern, { server: entry.name, tool: name }, { widely: false }),
      ),
    )
  }

  /** Turns the tools off for this model, and gives the words for the user. */
  refuse({ tools, isCertain, message }: ToolRefusal, model: string): string {
    this.refusals++
    if (!isCertain) {
      for (const alias of tools) this.suspects.add(alias)
      return `"${model}" refuses the schema of a tool, and does not say which (${message}). The turn goes on without the MCP tools that were sent. Switch off the one at fault in Settings.`
    }
    const why = `"${model}" refuses its schema (${message}).`
    for (const { alias, refusals } of this.linked.flatMap((server) => server.tools))
      if (tools.includes(alias)) refusals.set(model, why)
    return `${tools.join(', ')} is off for this model: ${why}`
  }

  /** True where a start took long enough to be shown. The connection bounds the wait, and shares it among turns. */
  private async waitFor(servers: Omit<Linked, 'tools'>[]): Promise<boolean> {
    const { signal, emit } = this.scope
    const settled = Promise.all(servers.map(({ connection }) => connection.settled()))
    const isQuick = await within(UNSEEN_WAIT_MS, settled)
    const slow = servers.filter(({ connection }) => !isQuick && connection.state === 'starting')
    if (slow.length > 0)
      emit({ type: 'activity', text: `Starting ${quoted(slow.map(({ entry }) => entry.name))}…` })
    await untilAborted(settled, signal)
    if (slow.length > 0) emit({ type: 'activity', text: 'Waiting for the model…' })
    return slow.length > 0
  }

  private whyBarred(
    entry: ServerEntry,
    { name, alias, claimsToRead, refusals }: Adapted,
    model: string,
    process: ProcessRuntime | undefined,
  ): string | undefined {
    const isMeant = (pattern: string): boolean =>
      namesMcpTool(pattern, { server: entry.name, tool: name }, { widely: true })
    if (entry.disabledTools.includes(name)) return `The user has switched ${alias} off`
    if (process?.tools.excluded.some(isMeant))
      return `The process "${process.definition.name}" excludes ${alias}`
    if (this.scope.readOnly && !claimsToRead) return `You may only read, and ${alias} may change things`
    if (refusals.has(model) || this.suspects.has(alias)) return `Your provider refuses the schema of ${alias}`
    return undefined
  }

  private serverOf({ name, launch }: ServerEntry): Server {
    return {
      name,
      isRemote: launch.type !== 'stdio',
      fitImage,
      // The settings may have changed while the call waited for approval.
      call: async (tool, args, options) => {
        const entry = (await this.entries()).usable.find((each) => each.name === name)
        if (!entry || entry.disabledTools.includes(tool) || !isDeepStrictEqual(entry.launch, launch))
          throw new LoomError(
            'blocked',
            'The tool or its server has just been switched off or changed. Nothing ran.',
          )
        const { timeoutSeconds } = entry
        return this.engine.mcp.connection(entry).call(tool, args, { ...options, timeoutSeconds })
      },
    }
  }

  /** A server's process would run outside the sandbox from its start, so `required` keeps it from starting. */
  private async entries(): Promise<{ all: ServerEntry[]; usable: ServerEntry[]; unsandboxed: string[] }> {
    // Another turn, or Settings, has read an edit by hand. With its old settings, this turn would undo that at each step.
    if (this.linked.some(({ entry, connection }) => this.engine.mcp.peek(entry) !== connection))
      this.engine.configs.changed()
    const setup = await this.scope.setup()
    const all = await entriesOf(this.engine, setup, this.scope.workspace)
    const on = all.filter(({ trusted, enabled }) => trusted && enabled)
    const isKeptOut = ({ launch }: ServerEntry): boolean =>
      launch.type === 'stdio' && setup.config.permissions.sandbox === 'required'
    return {
      all,
      usable: on.filter((entry) => !isKeptOut(entry)),
      unsandboxed: on.filter(isKeptOut).map(({ name }) => name),
    }
  }
}
