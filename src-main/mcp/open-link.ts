import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client'
import { messageOf } from '../errors'
import { untilAborted } from '../until-aborted'
import type { RemoteTool } from './connection'
import type { Launch, ServerEntry } from './entry'
import type { Remote } from './http-fetch'
import { HttpTransport, sseTransport } from './http-transport'
import { Link, type LinkParts } from './link'
import { findServerProgram, type StdioLaunch } from './server-process'
import { StdioTransport } from './stdio-transport'
import { Trouble } from './trouble'

export interface Opening
  extends Pick<LinkParts, 'log' | 'onFault' | 'onEnd' | 'onToolsChanged'>, Pick<Remote, 'fetch' | 'login'> {
  entry: ServerEntry
  launch: Launch
  signal: AbortSignal
}

export interface Opened {
  link: Link
  tools: RemoteTool[]
}

/** One way to speak to a server. */
interface Way extends Pick<LinkParts, 'transport' | 'isModern'> {
  /** Whether it is worth a try after this failure of the one before. */
  after?(error: unknown): boolean
}

/** Tries each way that the server may speak. Where none works, the first failure says most. */
export async function openLink(opening: Opening): Promise<Opened> {
  const { entry, launch, signal } = opening
  await entry
    .beforeStart?.()
    .catch((cause: unknown) => Promise.reject(new Trouble(messageOf(cause), { cause })))
  const ways =
    launch.type === 'stdio'
      ? await stdioWays(opening, launch)
      : httpWays({ ...opening, launch, name: entry.name })
  const failures: unknown[] = []
  for (const way of ways) {
    signal.throwIfAborted()
    if (way.after?.(failures.at(-1)) === false) continue
    const link = new Link({ ...opening, ...way, timeoutSeconds: entry.timeoutSeconds })
    try {
      await untilAborted(link.open(), signal)
      return { link, tools: await untilAborted(link.listTools(), signal) }
    } catch (error) {
      await link.close()
      if (error instanceof Trouble) throw error
      failures.push(error)
    }
  }
  throw failures[0]
}

/** `initialize` goes first: asked for the new protocol, some old servers exit, and others stay silent. */
async function stdioWays({ entry, log, signal }: Opening, launch: StdioLaunch): Promise<Way[]> {
  const program = await untilAborted(findServerProgram(launch, entry.secretVariables), signal)
  const transport: Way['transport'] = (onEnd) => new StdioTransport(program, log, onEnd)
  return [
    { transport, isModern: false },
    { transport, isModern: true, after: (error) => error instanceof ProtocolError },
  ]
}

function httpWays(remote: Remote): Way[] {
  const http: Way['transport'] = (onEnd) => new HttpTransport(remote, onEnd)
  const sse: Way = { transport: (onEnd) => sseTransport(remote, onEnd), isModern: false }
  if (remote.launch.type === 'sse') return [sse]
  const isWrongDoor = (error: unknown): boolean =>
    error instanceof SdkHttpError
      ? [400, 404, 405].includes(error.status)
      : error instanceof SdkError && error.code === SdkErrorCode.ClientHttpUnexpectedContent
  return [
    { transport: http, isModern: true },
    // The SDK gives up on an old server that stumbles over the question for the new protocol.
    { transport: http, isModern: false, after: (error) => !isWrongDoor(error) },
    { ...sse, after: isWrongDoor },
  ]
}
