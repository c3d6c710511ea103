import type { InputKey } from '@shared/terminals'
import { LoomError } from '../errors'
import { hideKeys } from '../known-keys'
import { HiddenLines } from './hidden-lines'
import type { Job } from './job'
import { newest } from './live-output'
import { asksForSecret, looksLikePrompt, looksLikeQuestion } from './prompt-signs'
import type { Modes } from './terminal-readers'
import type { Keyboard, Typist } from './typist'

/** Time for a program to finish its prompt and turn echo off. */
const SETTLE_MS = 200
/** How long a command must be quiet before a guess counts, where the system does not say that it reads. */
const GUESS_MS = 2000
const SHOWN_CHARS = 1000
const SHOWN_LINES = 8

/** A terminal that takes its input by lines cuts a longer one. */
const MAX_LINE_BYTES = process.platform === 'darwin' ? 1000 : 4000

const KEYS: Record<InputKey, { data: string; note: string }> = {
  end: { data: '\x04', note: '[The user ended its input with Ctrl+D.]' },
  interrupt: { data: '\x03', note: '[The user interrupted it with Ctrl+C.]' },
}

interface Parties {
  command: string
  typist: Typist
  onNote(note: string): void
}

/** What passes between the user and one running command: its questions, their answers, and the time that took. */
export class Exchange implements Keyboard {
  readonly secrets = new HiddenLines()
  /** Another question may follow at once. */
  onAnswer = (): void => undefined
  private readonly parties: Parties
  private readonly ended = new AbortController()
  private job: Job | undefined
  private question: { over: AbortController; since: number; hidden: boolean } | undefined
  private waited = 0
  private lines = ''
  private partial = ''
  private lastActivity = performance.now()
  /** Doubles when a command goes on unanswered, so that one which listens while it works does not keep asking. */
  private patienceMs = SETTLE_MS
  /** Asking for them starts a process, so they are kept until something happens. */
  private known: { modes: Modes | undefined; at: number; isRead: boolean | undefined } | undefined

  constructor(parties: Parties) {
    this.parties = parties
  }

  get waitedMs(): number {
    return this.waited + (this.question ? performance.now() - this.question.since : 0)
  }

  begin(job: Job): void {
    this.job = job
    this.parties.typist.offer(this, this.ended.signal)
  }

  printed(finished: string, partial: string): void {
    this.lines = newest(this.lines + finished, SHOWN_CHARS)
    this.partial = partial
    this.lastActivity = performance.now()
  }

  /** Asks or stops asking, as the command now needs. True where it waits and nobody is left to answer. */
  async waitsInVain(): Promise<boolean> {
    const { lastActivity } = this
    const wanted = await this.wanted(performance.now() - lastActivity)
    if (wanted && lastActivity !== this.lastActivity) return false
    if (this.question && !wanted) this.patienceMs *= 2
    if (wanted?.hidden !== this.question?.hidden) this.stopAsking()
    if (!wanted) return false
    if (!this.parties.typist.isPresent()) return true
    if (!this.question) this.ask(wanted.hidden)
    return false
  }

  async type(line: string, hidden: boolean): Promise<void> {
    requireOneLine(line)
    const wasHidden = hidden || this.question?.hidden === true
    const modes = await this.job?.modes()
    const isSecret = wasHidden || this.hides(modes)
    if (isSecret) this.secrets.add(line)
    // An Enter that is left over would answer the next question, unseen.
    const enter = modes?.byKey && line.length === 1 ? '' : '\r'
    this.send(line + enter, `[The user typed ${isSecret ? 'a hidden' : 'an'} answer to it.]`)
  }

  press(key: InputKey): void {
    this.send(KEYS[key].data, KEYS[key].note)
  }

  end(): void {
    this.stopAsking()
    this.ended.abort()
  }

  private send(data: string, note: string): void {
    if (this.ended.signal.aborted) throw commandIsGone()
    this.job?.write(data)
    this.patienceMs = SETTLE_MS
    this.lastActivity = performance.now()
    this.stopAsking()
    this.parties.onNote(note)
    this.onAnswer()
  }

  private async wanted(quietMs: number): Promise<{ hidden: boolean } | undefined> {
    const { job, lastActivity: at } = this
    // Other output does not take the box away from under the user's hands.
    if (!job || (!this.question && quietMs < this.patienceMs)) return undefined
    const isRead = await job.isRead()
    if (!isRead && quietMs < GUESS_MS) return undefined
    if (this.known?.at !== at || this.known.isRead !== isRead)
      this.known = { modes: await job.modes(), at, isRead }
    const { modes } = this.known
    const looksRight = isRead === undefined ? looksLikeQuestion : looksLikePrompt
    const waits = isRead || modes?.echo === false || modes?.byLine === false || looksRight(this.partial)
    return waits ? { hidden: this.hides(modes) } : undefined
  }

  /** A program that takes single keys has echo off for any question, so there its words decide. */
  private hides(modes: Modes | undefined): boolean {
    return (modes?.byLine === true && !modes.echo) || asksForSecret(this.partial)
  }

  private ask(hidden: boolean): void {
    const { command, typist } = this.parties
    const output = (this.lines + this.partial).trimEnd().split('\n').slice(-SHOWN_LINES).join('\n')
    this.question = { over: new AbortController(), since: performance.now(), hidden }
    typist.ask(
      { text: hideKeys(command), output: newest(hideKeys(output), SHOWN_CHARS), hidden },
      this.question.over.signal,
    )
  }

  private stopAsking(): void {
    this.waited = this.waitedMs
    this.question?.over.abort()
    this.question = undefined
  }
}

export function commandIsGone(): LoomError {
  return new LoomError(
    'not_found',
    'That command takes no input: it has ended, has yet to start, or began while no window was open.',
  )
}

function requireOneLine(line: string): void {
  if (/[\0-\x08\n-\x1f\x7f]/.test(line))
    throw new LoomError('invalid_input', 'Send one line at a time, with no control characters.')
  if (Buffer.byteLength(line) > MAX_LINE_BYTES)
    throw new LoomError('invalid_input', `A terminal takes ${MAX_LINE_BYTES} bytes in a line.`)
}
