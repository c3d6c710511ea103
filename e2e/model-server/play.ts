import type { ServerResponse } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Step } from './types'
import type { Chunk, Chunks, WireFormat } from './wire'

export function sendJson(response: ServerResponse, status: number, body: object, headers: object = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers })
  response.end(JSON.stringify(body))
}

/** Sends one scripted reply with its waits and faults. */
export async function play(
  response: ServerResponse,
  wire: WireFormat,
  step: Step,
  chunks: Chunks,
): Promise<void> {
  const closed = new Promise((resolve) => response.once('close', resolve))
  const send = async (group: (Chunk | Uint8Array)[]) => {
    for (const chunk of group) {
      if (response.destroyed) return
      if (chunk instanceof Promise) await Promise.race([chunk, closed])
      else await new Promise((resolve) => response.write(chunk, resolve))
      if (step.chunkDelayMs) await sleep(step.chunkDelayMs)
    }
  }

  if (step.silence) await Promise.race([step.silence, closed])
  if (step.error) {
    const { status, message = `Scripted error ${status}`, headers } = step.error
    return sendJson(response, status, wire.errorBody(status, message), headers)
  }
  response.writeHead(200, { 'content-type': wire.contentType }).flushHeaders()
  await send(step.raw ?? chunks.words)
  if (step.hold) await Promise.race([step.hold, closed])
  if (!step.raw) await send(chunks.calls)
  if (step.breaks === 'reset') return void response.destroy()
  if (step.breaks === 'overloaded') await send([wire.overloaded])
  if (!step.breaks && !step.raw) await send(chunks.end)
  response.end()
}
