import { LoomError, messageOf } from '../errors'
import { inMs, within } from '../time-limit'
import { untilAborted } from '../until-aborted'
import { cutLine } from '../workspace/lines'
import { BackOff } from './back-off'
import type { CallOptions, CallToolResult, Connection, RemoteTool } from './connection'
import type { Launch, ServerEntry } from './entry'
import type { Link } from './link'
import type { Opening } from './open-link'
import { ServerLog } from './server-log'
import { ToolList } from './tool-list'
import { CallFault, inWords, Trouble } from './trouble'

/** For a changed list of tools. */
const LIST_WAIT_MS = 2000

interface Reach extends Pick<Opening, 'fetch' | 'login' | 'onFault'> {
  /** The end of the process that it replaces, which may hold a port or a database. */
  before: Promise<unknown> | undefined
}

/** One configured server through all of its starts and ends. Only a use starts it, so it has no timer while idle. */
export class LiveConnection implements Connection {
  state: Connection['state'] = 'idle'
  problem: string | undefined
  instructions: string | undefined
  /** The latest that the pool was given. Its `launch` never changes. */
  entry: ServerEntry
  readonly log: ServerLog
  readonly #reach: Reach
  readonly #list: ToolList
  readonly #backOff = new BackOff()
  readonly #closing = new AbortController()
  /** Links that have ended, while their calls and processes do. */
  readonly #retired = new Map<Link, Promise<void>>()
  #link: Link | undefined
  #starting: { done: Promise<void>; awaited: Promise<void> } | undefined

  constructor(entry: ServerEntry, reach: Reach) {
    this.#reach = reach
    this.entry = entry
    this.log = new ServerLog(entry)
    this.#list = new ToolList(this.log, () => this.#link?.listTools())
    if (entry.launch.type === 'broken') this.#become('failed', entry.launch.problem)
  }

  get tools(): readonly RemoteTool[] {
    return this.#list.tools
  }

  async settled(): Promise<void> {
    await this.#startIfDue()
    await this.#starting?.awaited
    await within(LIST_WAIT_MS, this.#list.current())
  }

  /** For the user's own request, which no back-off holds up. Resolves once it is ready or has failed. */
  async startNow(): Promise<void> {
    this.#start()
    await this.#starting?.done
  }

  async call(name: string, args: Record<string, unknown>, options: CallOptions): Promise<CallToolResult> {
    const { signal } = options
    for (let isRepeat = false; ; isRepeat = true) {
      const started = this.#startIfDue().then(() => this.#starting?.done)
      await untilAborted(started, signal)
      const link = this.#link
      if (!link) throw this.#notRun()
      const tool = this.tools.find((each) => each.name === name) ?? { name, inputSchema: { type: 'object' } }
      try {
        const result = await link.call(tool, args, options)
        this.#backOff.reset()
        // The call has run, so its result counts also after a Stop.
        await within(LIST_WAIT_MS, Promise.allSettled([untilAborted(this.#list.current(), signal)]))
        return result
      } catch (error) {
        signal.throwIfAborted()
        if (!(error instanceof Trouble)) throw await untilAborted(this.#faultOf(error, link, options), signal)
        this.#lose(link, error)
        if (!error.isUnsent) throw this.#mayHaveRun(`ended during the call. ${this.problem ?? error.message}`)
        if (error.state !== 'idle' || isRepeat) throw this.#notRun(error.message)
      }
    }
  }

  signInFailed(problem: string): void {
    if (this.state === 'needs_login') this.#report('needs_login', `${cutLine(problem, 500)} Sign in again.`)
    else this.log.note(problem)
  }

  /** For good. Never rejects. */
  async close(why: string): Promise<void> {
    const trouble = new Trouble(why)
    this.#closing.abort(trouble)
    const links = [...this.#retired.keys(), ...(this.#link ? [this.#link] : [])]
    this.#link = undefined
    this.#become('failed', why)
    await Promise.all([this.#starting?.done, ...links.map((link) => link.close(trouble))])
  }

  async #startIfDue(): Promise<void> {
    if (this.#backOff.secondsLeft === 0) return this.#start()
    if (this.state !== 'needs_login') return
    // The user may have signed in from another Loom. A key that cannot be read shows at the next start.
    if (await this.#reach.login?.isNew().catch(() => false)) this.#start()
  }

  #start(): void {
    const { launch } = this.entry
    if (this.#link || this.#starting || this.#closing.signal.aborted || launch.type === 'broken') return
    this.state = 'starting'
    const done = this.#open(launch).finally(() => (this.#starting = undefined))
    this.#starting = { done, awaited: within(this.#backOff.patienceMs, done) }
  }

  async #open(launch: Launch): Promise<void> {
    const { entry, log } = this
    const late = new AbortController()
    const silence = `It did not answer within ${entry.timeoutSeconds} s of its start. Check that it is an MCP server, or raise its "timeout".`
    const timer = setTimeout(() => late.abort(new Trouble(silence)), inMs(entry.timeoutSeconds))
    try {
      const { openLink } = await import('./open-link')
      await Promise.all([this.#reach.before, ...this.#retired.values()])
      const { link, tools } = await openLink({
        ...this.#reach,
        entry,
        launch,
        log,
        signal: AbortSignal.any([this.#closing.signal, late.signal]),
        onEnd: (ended, trouble) => this.#lose(ended, trouble),
        onToolsChanged: () => this.#list.changed(),
      })
      if (this.#closing.signal.aborted) return await link.close()
      this.#link = link
      this.instructions = link.instructions
      this.#list.set(tools)
      this.#backOff.started()
      this.#become('ready')
    } catch (error) {
      if (this.#closing.signal.aborted) return
      this.#backOff.failedToStart({ isSilent: late.signal.aborted })
      const wayOut = `Check its ${launch.type === 'stdio' ? 'command' : 'address'} and its log.`
      const trouble =
        error instanceof Trouble
          ? error
          : new Trouble(`${this.#brief(error).replace(/[.:]*$/, '.')} ${wayOut}`)
      const problem = [trouble.message, entry.advice].filter(Boolean).join(' ')
      this.#report(trouble.state === 'idle' ? 'failed' : trouble.state, problem)
    } finally {
      clearTimeout(timer)
    }
  }

  #lose(link: Link, { state, message }: Trouble): void {
    if (link !== this.#link) return
    this.#link = undefined
    if (state !== 'idle') this.#backOff.crashed()
    this.#report(state, message)
    // Another call may still get its answer, or learn that it did not run.
    const closed = link.drained().then(() => link.close())
    this.#retired.set(link, this.entry.launch.type === 'stdio' ? closed : Promise.resolve())
    void closed.then(() => this.#retired.delete(link))
  }

  #report(state: Trouble['state'], cause: string): void {
    const words = this.log.takeLastWords()
    this.log.note(cause)
    const problem = this.log.clean(cause) + (words && `\nIt last printed:\n${words}`)
    this.#become(state, state === 'idle' ? undefined : problem)
  }

  #become(state: Connection['state'], problem?: string): void {
    this.state = state
    this.problem = problem
  }

  async #faultOf(error: unknown, link: Link, { timeoutSeconds }: CallOptions): Promise<LoomError> {
    const kind = error instanceof CallFault ? error.kind : 'unanswered'
    if (kind === 'refused')
      return this.#failure(`answered with an error: ${this.log.clean(messageOf(error))}`)
    // A server that does one thing at a time may only be busy with another session's call.
    const isStuck = !link.isBusy && !(await link.answers()) && !link.isBusy
    if (isStuck) this.#lose(link, new Trouble('It stopped answering. The next call starts it anew.'))
    return this.#mayHaveRun(
      kind === 'late'
        ? `gave no answer and no progress for ${timeoutSeconds} s, so the call was cancelled. Its "timeout" setting allows more time.`
        : `gave no usable answer: ${this.#brief(error)}`,
    )
  }

  #notRun(cause = ''): LoomError {
    const seconds = this.#backOff.secondsLeft
    const retry =
      seconds > 0 && this.state === 'failed' ? `\nLoom starts it again in ${seconds} s at the earliest.` : ''
    return this.#failure(`is not available, so the call did not run. ${this.problem ?? cause}${retry}`)
  }

  #mayHaveRun(what: string): LoomError {
    return this.#failure(`${what}\nThe call may have run. Check its effect before you repeat it.`)
  }

  #failure(what: string): LoomError {
    return new LoomError('tool_failed', `The MCP server "${this.entry.name}" ${what}`)
  }

  #brief(error: unknown): string {
    return cutLine(this.log.clean(inWords(error)), 500)
  }
}
