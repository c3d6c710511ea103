import { ProtocolError } from '@modelcontextprotocol/client'
import { untilAborted } from '../until-aborted'
import type { RemoteTool } from './connection'
import type { Launch, ServerEntry } from './entry'
import { Link, type LinkParts } from './link'
import { findServerProgram } from './server-process'
import { StdioTransport } from './stdio-transport'

export interface Opening extends Omit<LinkParts, 'transport' | 'isModern' | 'timeoutSeconds'> {
  entry: ServerEntry
  launch: Launch
  signal: AbortSignal
}

export interface Opened {
  link: Link
  tools: RemoteTool[]
}

/**
 * Begins with `initialize`, which servers of both generations answer. Asking for the new protocol first would make
 * some old servers exit, and others stay silent.
 */
export async function openLink(opening: Opening): Promise<Opened> {
  const { entry, launch, log, signal } = opening
  await entry.beforeStart?.()
  if (launch.type !== 'stdio') throw new Error('Only servers on stdio are supported.')
  const program = await untilAborted(findServerProgram(launch, []), signal)
  const transport: LinkParts['transport'] = (onEnd) => new StdioTransport(program, log, onEnd)
  const parts = { ...opening, timeoutSeconds: entry.timeoutSeconds, transport }
  try {
    return await attempt({ ...parts, isModern: false }, signal)
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error
    return attempt({ ...parts, isModern: true }, signal)
  }
}

async function attempt(parts: LinkParts, signal: AbortSignal): Promise<Opened> {
  signal.throwIfAborted()
  const link = new Link(parts)
  try {
    await untilAborted(link.open(), signal)
    return { link, tools: await untilAborted(link.listTools(), signal) }
  } catch (error) {
    await link.close()
    throw error
  }
}
