import { MAX_MESSAGE_BYTES, tooBig, type Trouble } from './trouble'

const EVENT_END = /\n\r?\n|\r\r/

/**
 * Fails past the size of a message. A stream may go on for days, so there the limit is for each event. It also makes
 * undici's Response the global one, which the SDK knows with `instanceof`.
 */
export function bounded(response: Response, onEnd?: (trouble: Trouble) => void): Response {
  if (!response.body) return response
  const isStream = response.headers.get('content-type')?.includes('text/event-stream')
  let bytes = 0
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      bytes += chunk.length
      if (bytes > MAX_MESSAGE_BYTES) {
        onEnd?.(tooBig())
        return stream.error(tooBig())
      }
      if (isStream && EVENT_END.test(Buffer.from(chunk).toString('latin1'))) bytes = 0
      stream.enqueue(chunk)
    },
  })
  const { status, headers } = response
  return new Response(response.body.pipeThrough(limit), { status, headers })
}
