import { setTimeout as sleep } from 'node:timers/promises'
import { isUsable, type McpServer } from '@shared/mcp'
import { STATE_WORDS } from '@shared/mcp-settings'
import { counted } from '@shared/words'
import { LoomError } from '../../errors'
import { pasteable } from '../../pasteable'
import type { Service } from '../../service/service'
import type { ListOptions } from '../commands/options'
import { EXIT } from '../exit-codes'
import { print, printJson, printLines, warn } from '../print'
import { printable, table } from '../terminal-text'
import { NOBODY, unlessInterrupted, withService } from '../with-service'

const NONE = 'No MCP servers yet. Add one with "loom mcp add NAME -- COMMAND", or "loom mcp import FILE".'
const LOGIN_POLL_MS = 200

export function listServers({ workspace = '.', json }: ListOptions): Promise<number> {
  return untilInterrupted(async (service) => {
    const { items } = await service.call('mcp.list', { workspace })
    const { warnings } = await service.call('mcp_settings.get', { workspace })
    const servers = await Promise.all(
      items.map(async (server) =>
        server.state === 'idle' ? service.call('mcp.start', { name: server.name, workspace }) : server,
      ),
    )
    return () => {
      for (const text of warnings) if (!servers.some(({ problem }) => problem === text)) warn(text)
      if (json) return printJson(servers.map((server) => ({ id: server.name, ...server })))
      if (servers.length === 0) return printLines([NONE])
      const rows = servers.map(({ name, state, tools, source, target }) => {
        const on = tools.filter(isUsable).length
        const count = on === tools.length ? String(on) : `${on} of ${tools.length}`
        return [name, STATE_WORDS[state].toLowerCase(), state === 'ready' ? count : '', source, target]
      })
      const advice = servers
        .flatMap((server) => adviceOn(server) ?? [])
        .map((text) => `\n${printable(text)}\n`)
      return print(
        table([['NAME', 'STATE', 'TOOLS', 'FROM', 'COMMAND OR ADDRESS'], ...rows]) + advice.join(''),
      )
    }
  })
}

export function tools(name: string, { workspace = '.', json }: ListOptions): Promise<number> {
  return untilInterrupted(async (service) => {
    const { tools: all } = requireReady(await service.call('mcp.start', { name, workspace }))
    const rows = all.map((tool) => [
      tool.name,
      isUsable(tool) ? 'on' : 'off',
      tool.problem ?? tool.description.trim().split('\n')[0]?.slice(0, 100) ?? '',
    ])
    return () =>
      json
        ? printJson(all.map((tool) => ({ id: tool.name, ...tool })))
        : print(table([['TOOL', 'STATE', 'DOES'], ...rows]))
  })
}

/** A log lives in the Loom that started the server, so this starts it. */
export function log(name: string, { workspace = '.', json }: ListOptions): Promise<number> {
  return untilInterrupted(async (service) => {
    const { state, problem } = await service.call('mcp.start', { name, workspace })
    const { lines } = await service.call('mcp.log', { name, workspace })
    return () => {
      if (json) printJson({ id: name, state, problem, lines })
      else printLines(lines)
      if (state === 'ready') return EXIT.done
      warn(problem ?? STATE_WORDS[state])
      return EXIT.failed
    }
  })
}

export function switchTo(
  enabled: boolean,
  name: string,
  given: string[],
  options: ListOptions,
): Promise<number> {
  const { workspace = '.', json } = options
  return untilInterrupted(async (service) => {
    const named = given.length > 0 ? await ownNames(service, name, workspace, given) : undefined
    await service.call('mcp_settings.switch', { name, workspace, enabled, tools: named })
    const what = named ? `${counted(named.length, 'tool')} of ${name}` : name
    return () =>
      json
        ? printJson({ id: name, enabled, tools: named })
        : printLines([`Switched ${enabled ? 'on' : 'off'} ${what}.`])
  })
}

export function login(name: string, { workspace = '.', json }: ListOptions): Promise<number> {
  return untilInterrupted(async (service, interrupted) => {
    const look = async (): Promise<McpServer | undefined> =>
      (await service.call('mcp.list', { workspace })).items.find((server) => server.name === name)
    const { url } = await service.call('mcp.login', { name, workspace })
    const before = await look()
    process.stderr.write(`Open this page to sign in. Loom waits here.\n${printable(url)}\n`)
    let server = before
    while (server && !server.signed_in && server.problem === before?.problem) {
      await sleep(LOGIN_POLL_MS, undefined, { signal: interrupted })
      server = await look()
    }
    if (!server?.signed_in)
      throw new LoomError('auth', server?.problem ?? `Signing in to ${name} did not work.`)
    return () => (json ? printJson({ id: name, signed_in: true }) : printLines([`Signed in to ${name}.`]))
  })
}

export function logout(name: string, { workspace = '.', json }: ListOptions): Promise<number> {
  return withService(NOBODY, async (service) => {
    await service.call('mcp.logout', { name, workspace })
    return json ? printJson({ id: name, signed_in: false }) : printLines([`Signed out of ${name}.`])
  })
}

/** A server may hang. `work` gives what to print, so that nothing is printed after Ctrl+C. */
function untilInterrupted(
  work: (service: Service, interrupted: AbortSignal) => Promise<() => number>,
): Promise<number> {
  return withService(NOBODY, async (service, interrupted) => {
    const answer = await unlessInterrupted(work(service, interrupted), interrupted)
    return answer ? answer() : EXIT.interrupted
  })
}

/** A mistyped name must not leave the user thinking that the tool is off. */
async function ownNames(
  service: Service,
  name: string,
  workspace: string,
  given: string[],
): Promise<string[]> {
  const { tools: known } = requireReady(await service.call('mcp.start', { name, workspace }))
  return given.map((wanted) => {
    const tool = known.find((each) => each.name === wanted) ?? known.find(({ alias }) => alias === wanted)
    if (tool) return tool.name
    throw new LoomError(
      'not_found',
      `${name} has no tool "${wanted}". See "loom mcp tools ${pasteable(name, 'NAME')}".`,
    )
  })
}

function requireReady(server: McpServer): McpServer {
  if (server.state === 'ready') return server
  throw new LoomError('tool_failed', adviceOn(server) ?? `${server.name} is not ready.`)
}

function adviceOn({ name, state, problem = '' }: McpServer): string | undefined {
  const word = pasteable(name, 'NAME')
  if (state === 'untrusted') return `${name}: It comes with this folder. Review it with "loom trust".`
  if (state === 'needs_login') return `${name}: Sign in with "loom mcp login ${word}".`
  return state === 'failed' ? `${name}: ${problem}` : undefined
}
