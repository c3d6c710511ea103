import type { CallOutcome } from '@shared/bridge'
import { contract, type OperationName } from '@shared/contract'
import { ErrorBody } from '@shared/errors'
import type { LoomEvent } from '@shared/events'
import { useConnection } from './connection'
import { followEvents } from './follow-events'
import { toRequest } from './http-request'

const TOKEN_KEY = 'loom-token'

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
    return response.ok ? { ok: true, value } : { ok: false, error: ErrorBody.parse(value).error }
  } catch (cause) {
    throw new Error('Loom does not answer. Check that it still runs in your terminal.', { cause })
  }
}

function keepListening(onEvents: Listener, signal: AbortSignal): Promise<void> {
  return followEvents({
    request: (path, init) => fetch(path, { ...init, headers: { ...init.headers, ...authorization() } }),
    onEvents,
    onConnection: useConnection.setState,
    signal,
  })
}
