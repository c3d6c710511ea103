import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { messageOf } from '../../errors'
import { hideKeys } from '../../known-keys'
import { inWords } from '../trouble'

const LIMIT_MINUTES = 10

/** Where the browser comes back to. It listens for one sign-in. */
export interface Callback {
  url: string
  /** Only a request that brings it back is the answer. */
  state: string
  expect(finish: (answer: URLSearchParams) => Promise<void>, onEnd: (problem?: string) => void): void
  close(): void
}

export async function listenForCallback(port: number | undefined): Promise<Callback> {
  const state = randomBytes(24).toString('base64url')
  const server = createServer()
  await once(server.listen(port ?? 0, '127.0.0.1'), 'listening').catch((cause: unknown) => {
    throw new Error(`Free its "callback_port", or choose another (${messageOf(cause)})`)
  })
  let timer: NodeJS.Timeout | undefined
  let onAnswer: ((answer: URLSearchParams, response: ServerResponse) => void) | undefined

  function close(): void {
    clearTimeout(timer)
    server.close()
    server.closeAllConnections()
  }

  server.on('request', ({ url = '' }, response) => {
    const [path, ...query] = url.split('?')
    const answer = new URLSearchParams(query.join('?'))
    if (path !== '/callback' || answer.get('state') !== state || !onAnswer) {
      return say(response, 400, 'This is not the sign-in that Loom is waiting for. Start it again in Loom.')
    }
    onAnswer(answer, response)
    onAnswer = undefined
  })

  return {
    // Clients that were registered by hand, for other agents too, mostly name localhost.
    url: `http://${port ? 'localhost' : '127.0.0.1'}:${(server.address() as AddressInfo).port}/callback`,
    state,
    close,
    expect(finish, onEnd) {
      timer = setTimeout(() => {
        close()
        onEnd(`The sign-in was not finished within ${LIMIT_MINUTES} minutes.`)
      }, LIMIT_MINUTES * 60_000).unref()
      onAnswer = (answer, response) => {
        response.on('close', close)
        const end = (problem?: string): void => {
          onEnd(problem)
          say(
            response,
            problem ? 400 : 200,
            problem ?? 'You are signed in. Close this page, and go back to Loom.',
          )
        }
        finish(answer).then(
          () => end(),
          (error: unknown) => end(`The sign-in failed: ${hideKeys(inWords(error))}`),
        )
      }
    },
  }
}

/** As plain text, since part of it comes from the server. */
function say(response: ServerResponse, status: number, text: string): void {
  const headers = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' }
  response.writeHead(status, { ...headers, 'cache-control': 'no-store', connection: 'close' }).end(text)
}
