import {
  type JSONRPCMessage,
  parseJSONRPCMessage,
  serializeMessage,
  type Transport,
} from '@modelcontextprotocol/client'
import { isMapping, parseJson } from '../parse-json'
import { cutLine } from '../workspace/lines'
import { withoutNulls } from './mend-result'
import type { ServerLog } from './server-log'
import { type Program, type ServerProcess, startServerProcess } from './server-process'
import { MAX_MESSAGE_BYTES, NO_ANSWER, tooBig, Trouble } from './trouble'

const NEWLINE = 0x0a

/** In place of the SDK's own, which ends only the process that it started, and drops what is not a message unseen. */
export class StdioTransport implements Transport {
  onclose: Transport['onclose']
  onmessage: Transport['onmessage']
  readonly #program: Program
  readonly #log: ServerLog
  readonly #onEnd: (trouble: Trouble) => void
  #process: ServerProcess | undefined
  #closed: Promise<void> | undefined
  #unfinished: Buffer[] = []
  #unfinishedBytes = 0

  constructor(program: Program, log: ServerLog, onEnd: (trouble: Trouble) => void) {
    this.#program = program
    this.#log = log
    this.#onEnd = onEnd
  }

  async start(): Promise<void> {
    if (this.#closed) return
    this.#process = startServerProcess(this.#program, this.#log)
    this.#process.child.stdout.on('data', (chunk: Buffer) => this.#read(chunk))
    void this.#process.ended.then((how) => {
      if (this.#closed) return
      this.#take(Buffer.concat(this.#unfinished))
      this.#onEnd(new Trouble(`${how} Check its command and its log.`))
    })
  }

  /** A write that fails shows as the end of the process, which says more than a broken pipe. */
  async send(message: JSONRPCMessage): Promise<void> {
    if (!this.#closed) this.#process?.child.stdin.write(serializeMessage(message))
  }

  close(): Promise<void> {
    if (this.#closed) return this.#closed
    this.#closed = this.#process?.end() ?? Promise.resolve()
    this.onclose?.()
    return this.#closed
  }

  #read(chunk: Buffer): void {
    for (let rest = chunk; rest.length > 0 && !this.#closed;) {
      const end = rest.indexOf(NEWLINE) + 1
      const part = rest.subarray(0, end || undefined)
      rest = rest.subarray(part.length)
      this.#unfinished.push(part)
      this.#unfinishedBytes += part.length
      if (this.#unfinishedBytes > MAX_MESSAGE_BYTES) return this.#onEnd(tooBig())
      if (end === 0) return
      this.#unfinishedBytes = 0
      this.#take(Buffer.concat(this.#unfinished.splice(0)))
    }
  }

  #take(bytes: Buffer): void {
    const line = bytes.toString().trim()
    const message = line.startsWith('{') ? messageIn(line) : undefined
    if (message) this.onmessage?.(message)
    else if (line) this.#log.note(`On stdout, but no message: ${line}`)
  }
}

function messageIn(line: string): JSONRPCMessage | undefined {
  const given = parseJson(line)
  if (!isMapping(given)) return undefined
  const { id, result } = given
  try {
    return parseJSONRPCMessage({
      ...withoutNulls(given),
      ...(isMapping(result) && { result: withoutNulls(result) }),
    })
  } catch {
    const isAnswer = 'jsonrpc' in given && typeof id === 'number' && !('method' in given)
    const error = {
      code: NO_ANSWER,
      message: `Its answer does not follow the protocol: ${cutLine(line, 300)}`,
    }
    return isAnswer ? { jsonrpc: '2.0', id, error } : undefined
  }
}
