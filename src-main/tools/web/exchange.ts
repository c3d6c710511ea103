import { sizeInWords } from '@shared/words'
import { causesOf, LoomError, messageOf, systemCode } from '../../errors'
import { flatten } from '../../workspace/lines'
import { refusal } from '../refusal'

const TIME_LIMIT_S = 30
const MAX_BYTES = 20 * 1024 * 1024
export const USER_AGENT = 'Mozilla/5.0 (compatible; Loom)'

const ADVICE: [cause: RegExp, advice: string][] = [
  [/ENOTFOUND|EAI_AGAIN/, 'Check the name, and that this computer is online.'],
  [/ECONNREFUSED/, 'Nothing listens there. Check the port, and that the server is running.'],
  [/ALTNAME|HAS_EXPIRED/, "The server's certificate is at fault."],
  [
    /CERT|UNABLE_TO_VERIFY/,
    "If it is a company's own certificate, the user can name it in NODE_EXTRA_CA_CERTS.",
  ],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/, 'The server does not speak https. Try http://.'],
  [/bad port/, 'As in a browser, this port is kept for other protocols.'],
  [/UND_ERR_SOCKET|ECONNRESET|CONTENT_LENGTH/, 'The connection broke off. Try again.'],
]

/** The time that one call may spend on the network. Waiting for the user is not part of it. */
export class NetworkTime {
  private readonly stop: AbortSignal
  private leftMs = TIME_LIMIT_S * 1000

  constructor(stop: AbortSignal) {
    this.stop = stop
  }

  /** Whatever `work` leaves open under its signal ends with it. A failure is explained. */
  async spend<T>(url: URL, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    this.stop.throwIfAborted()
    const controller = new AbortController()
    const end = (): void => controller.abort()
    const timer = setTimeout(end, Math.max(0, this.leftMs))
    const start = performance.now()
    this.stop.addEventListener('abort', end)
    try {
      // A name lookup takes no signal.
      return await new Promise<T>((resolve, reject) => {
        controller.signal.addEventListener('abort', reject)
        work(controller.signal).then(resolve, reject)
      })
    } catch (error) {
      this.stop.throwIfAborted()
      if (!controller.signal.aborted) throw error instanceof LoomError ? error : failure(url, error)
      throw refusal(`${url.host} did not finish answering within ${TIME_LIMIT_S} seconds. Try again later.`)
    } finally {
      this.leftMs -= performance.now() - start
      clearTimeout(timer)
      this.stop.removeEventListener('abort', end)
      end()
    }
  }
}

function failure(url: URL, error: unknown): LoomError {
  const chain = causesOf(error)
  const words = chain
    .map((cause) => flatten(messageOf(cause)) || systemCode(cause))
    .filter((message) => message !== 'fetch failed')
    .join(': ')
  const clues = [words, ...chain.map(systemCode)].join(' ')
  const [, advice = ''] = ADVICE.find(([cause]) => cause.test(clues)) ?? []
  return new LoomError('tool_failed', `Cannot load from ${url.host}: ${words}. ${advice}`.trim(), {
    cause: error,
  })
}

/** The body, unpacked, up to the piece that passes `limit`. */
export async function readStart({ body }: Response, limit: number): Promise<Buffer> {
  const pieces: Uint8Array[] = []
  let size = 0
  for await (const piece of (body ?? []) as AsyncIterable<Uint8Array>) {
    pieces.push(piece)
    if ((size += piece.length) > limit) break
  }
  return Buffer.concat(pieces)
}

export async function readWhole(response: Response, url: URL): Promise<Buffer> {
  const declared = Number(response.headers.get('content-length'))
  const bytes = declared > MAX_BYTES ? undefined : await readStart(response, MAX_BYTES)
  if (bytes && bytes.length <= MAX_BYTES) return bytes
  throw refusal(
    `The answer from ${url.host} is over the ${sizeInWords(MAX_BYTES)} limit. ` +
      'Look for a smaller part, or download it with a shell command.',
  )
}
