import { isDeepStrictEqual } from 'node:util'
import { openKeys } from '../config/keys'
import { LoomError } from '../errors'
import type { Log } from '../log'
import type { Network } from '../network/fetch'
import { untilAborted } from '../until-aborted'
import { cutLine } from '../workspace/lines'
import type { Connection } from './connection'
import type { ServerEntry } from './entry'
import { LiveConnection } from './live-connection'
import { canSignIn, Login, type LoginParts } from './login/login'
import { inWords } from './trouble'

export interface PoolParts {
  home: string
  network: Network
  log: Log
}

const CHANGED = 'Its settings have changed.'
const QUITTING = 'Loom is shutting down.'

/** The running servers of one Loom. The SDK loads with the first. */
export class McpPool {
  readonly #connections = new Map<string, LiveConnection>()
  /** By address. */
  readonly #logins = new Map<string, Login>()
  readonly #ending = new Map<string, Promise<unknown>>()
  readonly #closing = new AbortController()
  readonly #parts: LoginParts
  readonly #log: Log

  constructor({ home, network, log }: PoolParts) {
    this.#log = log
    this.#parts = { home, keys: openKeys(home), fetch: network.fetch, closing: this.#closing.signal }
  }

  /** Starts nothing. Only for an entry that is trusted and enabled. A changed `launch` ends the process before it. */
  connection(entry: ServerEntry): Connection {
    return this.#live(entry)
  }

  /** The connection that it has so far, if any. */
  peek(entry: ServerEntry): LiveConnection | undefined {
    const known = this.#connections.get(keyOf(entry))
    return isDeepStrictEqual(known?.entry.launch, entry.launch) ? known : undefined
  }

  /** At the user's request, so whatever has failed before. Resolves once it is ready or has failed. */
  async start(entry: ServerEntry, { restart = false } = {}): Promise<void> {
    if (restart) void this.#end(keyOf(entry), 'It was restarted.')
    await this.#live(entry).startNow()
  }

  /** Ends its processes, for a server that was switched off or removed. */
  stop(name: string, workspace?: string): Promise<void> {
    const isMeant = (entry: ServerEntry): boolean =>
      entry.name === name && (workspace === undefined || entry.workspace === workspace)
    return this.#endAll(isMeant, 'It was switched off or removed.')
  }

  /** Ends what an edit by hand has removed, switched off or changed. `entries` are all that hold in the workspace now. */
  keepOnly(entries: readonly ServerEntry[], workspace: string | undefined): void {
    const isUnwanted = (running: ServerEntry): boolean => {
      if (running.workspace !== undefined && running.workspace !== workspace) return false
      const now = entries.find(({ name }) => name === running.name)
      // A workspace's own server hides the user's only there.
      if (now && now.source !== 'user' && running.workspace === undefined) return false
      return !now?.trusted || !now.enabled || this.peek(now)?.entry !== running
    }
    void this.#endAll(isUnwanted, CHANGED)
  }

  async isSignedIn(entry: ServerEntry): Promise<boolean> {
    return (await this.#loginOf(entry)?.exists()) ?? false
  }

  /** Gives the page on which the user signs in. The server connects once they have. */
  async login(entry: ServerEntry): Promise<string> {
    const { name, launch } = entry
    const login = this.#loginOf(entry)
    if (!login || !canSignIn(launch)) {
      const why = launch.type === 'broken' ? launch.problem : 'Its settings give it the key that it needs.'
      throw new LoomError('invalid_input', `The MCP server "${name}" has no sign-in. ${why}`)
    }
    const connection = this.#live(entry)
    // Its refusal says where to sign in, and for what.
    if (connection.state !== 'needs_login') await connection.startNow()
    const onEnd = (problem?: string): void => {
      const waiting = this.peek(entry)
      if (problem) return waiting?.signInFailed(problem)
      if (waiting) void this.start(waiting.entry, { restart: true })
    }
    return untilAborted(login.begin(launch.oauth, onEnd), this.#closing.signal).catch((error: unknown) => {
      const why = cutLine(connection.log.clean(inWords(error)), 500)
      throw new LoomError('auth', `Cannot sign in to the MCP server "${name}". ${why}`, { cause: error })
    })
  }

  /** Forgets its tokens, and ends each session that they opened. */
  async logout(entry: ServerEntry): Promise<void> {
    const login = this.#loginOf(entry)
    if (!login) return
    await login.forget()
    await this.#endAll((each) => this.#loginOf(each) === login, 'You have signed out of it.')
  }

  async close(): Promise<void> {
    this.#closing.abort(new Error(QUITTING))
    const logins = [...this.#logins.values()].map((login) => login.close())
    await Promise.all([this.#endAll(() => true, QUITTING), ...this.#ending.values(), ...logins])
  }

  #live(entry: ServerEntry): LiveConnection {
    const known = this.peek(entry)
    if (known) return Object.assign(known, { entry })
    const key = keyOf(entry)
    void this.#end(key, CHANGED)
    const connection = new LiveConnection(entry, {
      before: this.#ending.get(key),
      fetch: this.#parts.fetch,
      login: this.#loginOf(entry),
      onFault: (error) => this.#log.error(`Cannot end the MCP server "${entry.name}"`, error),
    })
    if (this.#closing.signal.aborted) void connection.close(QUITTING)
    else this.#connections.set(key, connection)
    return connection
  }

  #loginOf({ launch }: ServerEntry): Login | undefined {
    if (!canSignIn(launch)) return undefined
    const login = this.#logins.get(launch.url) ?? new Login(this.#parts, launch.url)
    this.#logins.set(launch.url, login)
    return login
  }

  async #endAll(isMeant: (entry: ServerEntry) => boolean, why: string): Promise<void> {
    const meant = [...this.#connections].filter(([, { entry }]) => isMeant(entry))
    await Promise.all(meant.map(([key]) => this.#end(key, why)))
  }

  async #end(key: string, why: string): Promise<void> {
    const connection = this.#connections.get(key)
    if (!connection) return
    this.#connections.delete(key)
    const ending = Promise.all([this.#ending.get(key), connection.close(why)])
    this.#ending.set(key, ending)
    await ending
    if (this.#ending.get(key) === ending) this.#ending.delete(key)
  }
}

function keyOf({ name, workspace }: ServerEntry): string {
  return JSON.stringify([name, workspace])
}
