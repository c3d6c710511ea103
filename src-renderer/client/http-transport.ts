import type { CallOutcome } from '@shared/bridge'
import { contract, EVENTS_ROUTE, type OperationName } from '@shared/contract'
import { ErrorInfo } from '@shared/errors'
import { LoomEvent } from '@shared/events'
import { z } from 'zod'
import { useConnection } from './connection'
import { readEventStream } from './event-stream'
import { toRequest } from './http-request'

const TOKEN_KEY = 'loom-token'
const FIRST_RETRY_MS = 250
const LONGEST_RETRY_MS = 4000
const Failure = z.object({ error: ErrorInfo })

type Listener = (events: LoomEvent[]) => void

interface HttpTransport {
  call(name: OperationName, input: object): Promise<CallOutcome>
  onEvents(listener: Listener): () => void
}

export function createHttpTransport(): HttpTransport {
  takeToken()
  return {
    call: callOverHttp,
    onEvents(listener) {
      let listening = new AbortController()
      // Pasting a new address into this tab changes only the fragment, so the page and its drafts stay.
      function reconnect(): void {
        if (!takeToken()) return
        listening.abort()
        listening = new AbortController()
        useConnection.setState('connecting')
        void keepListening(listener, listening.signal)
      }
      void keepListening(listener, listening.signal)
      window.addEventListener('hashchange', reconnect)
      return () => {
        window.removeEventListener('hashchange', reconnect)
        listening.abort()
      }
    },
  }
}

/** Moves the token out of the address bar, so that it stays out of bookmarks and screenshots. */
function takeToken(): boolean {
  const token = new URLSearchParams(location.hash.slice(1)).get('token')
  if (token === null) return false
  sessionStorage.setItem(TOKEN_KEY, token)
  history.replaceState(null, '', location.pathname)
  return true
}

function authorization(): Record<string, string> {
  return { Authorization: `Bearer ${sessionStorage.getItem(TOKEN_KEY) ?? ''}` }
}

async function callOverHttp(name: OperationName, input: object): Promise<CallOutcome> {
  const { url, method, body } = toRequest(contract[name].route, input)
  try {
    const headers = { ...authorization(), 'Content-Type': 'application/json' }
    const response = await fetch(url, { method, body, headers })
    const value: unknown = await response.json()
    return response.ok ? { ok: true, value } : { ok: false, error: Failure.parse(value).error }
  } catch (cause) {
    throw new Error('Loom does not answer. Check that it still runs in your terminal.', { cause })
  }
}

async function keepListening(listener: Listener, signal: AbortSignal): Promise<void> {
  let delay = FIRST_RETRY_MS
  while (!signal.aborted) {
    try {
      const response = await fetch(EVENTS_ROUTE, { headers: authorization(), signal })
      if (response.status === 401) return useConnection.setState('refused')
      if (!response.ok || !response.body) throw new Error(`The server answered ${response.status}.`)
      for await (const batch of readEventStream(response.body)) {
        delay = FIRST_RETRY_MS
        useConnection.setState('open')
        listener(batch.map((data) => LoomEvent.parse(JSON.parse(data))))
      }
    } catch (error) {
      if (signal.aborted) return
      console.warn('The event stream broke.', error)
    }
    useConnection.setState('lost')
    await new Promise((resolve) => setTimeout(resolve, delay))
    delay = Math.min(delay * 2, LONGEST_RETRY_MS)
  }
}
