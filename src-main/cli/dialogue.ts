import type { TurnResult } from '@shared/events'
import { applyEvent, IDLE, type Live } from '@shared/live'
import type { Prompt } from '@shared/prompts'
import { messageOf, toLoomError } from '../errors'
import type { Service } from '../service/service'
import { EXIT, EXIT_AFTER } from './exit-codes'
import { followFamily, type Sighting } from './family'
import { LineInput } from './line-input'
import type { Printer } from './printer'
import { questionLine, readAnswer, readApproval, showPrompt } from './terminal-prompts'
import type { Followed } from './unattended'

const NOBODY_LEFT = 'Nobody is there to answer: the input has ended.'

/** The conversation or task that the user talks to. */
export interface Partner extends Followed {
  /** A task is the whole dialogue. A conversation has turns, and Esc stops one. */
  kind: 'conversation' | 'task'
  /** The lines to show, or undefined where the line is no slash command. */
  command(line: string, answering: boolean): Promise<string[] | undefined>
  say(line: string, running: boolean): Promise<unknown>
}

export interface DialogueOptions {
  service: Service
  partner: Partner
  printer: Printer
  json: boolean
  interrupted: AbortSignal
}

/** Shows what happens, asks what is open, one prompt at a time, and passes on what the user types. */
export class Dialogue {
  /** Of the latest turn. */
  result: TurnResult | undefined
  private readonly options: DialogueOptions
  private readonly input: LineInput
  private readonly unseen: Sighting[] = []
  /** As far as it has been shown. */
  private live: Live = IDLE
  /** The prompts that are open by now. */
  private readonly open = new Set<string>()
  private sessionId = ''
  /** The prompt on screen. A line typed before it was shown is never taken as its answer. */
  private shown: Prompt | undefined
  private asking = false
  private leaving = false
  private exitCode: number = EXIT.done
  private wake = (): void => undefined

  constructor(options: DialogueOptions) {
    const { service, partner, json, interrupted } = options
    this.options = options
    const stop = (): void => void partner.stop().catch((error: unknown) => this.complain(error))
    const hasTurn = (): boolean => partner.kind === 'conversation' && this.live.running
    const handlers = {
      changed: () => this.wake(),
      escape: () => (hasTurn() ? stop() : undefined),
      interrupt: () => (hasTurn() ? stop() : this.leave(EXIT.interrupted)),
    }
    this.input = new LineInput(handlers, { silent: json })
    interrupted.addEventListener('abort', () => this.leave(EXIT.interrupted))
    followFamily(service, partner.isTop, (sighting) => this.notice(sighting))
  }

  /** Gives the exit code. */
  async run(): Promise<number> {
    const { partner } = this.options
    try {
      await partner.begin()
      while (!this.leaving) {
        const woken = new Promise<void>((resolve) => (this.wake = resolve))
        if (!(await this.step().catch((error: unknown) => this.complain(error)))) await woken
      }
    } finally {
      this.input.close()
    }
    const { exitCode } = this
    if (this.live.running || (partner.kind === 'task' && !this.result)) await partner.stop()
    this.endQuestion()
    await this.catchUp()
    return exitCode
  }

  private notice(sighting: Sighting): void {
    const { event, child } = sighting
    if (!child) this.sessionId = event.session_id
    if (event.type === 'prompt') this.open.add(event.prompt.id)
    if (event.type === 'prompt_closed') this.open.delete(event.id)
    this.unseen.push(sighting)
    this.wake()
  }

  /** Does the next thing that can be done. False when there is none. */
  private async step(): Promise<boolean> {
    const { input } = this
    // Output waits while the user types, so that it does not run through their line.
    if (input.isTyping) return false
    if (input.isPerson && input.ended && input.lines.length === 0) return this.leave(EXIT.done)
    // A pipe has all its lines ready at once: each waits for a question or for the end of the turn.
    const expected = this.unseen.length === 0 && (this.shown !== undefined || !this.live.running)
    const line = input.isPerson || expected ? input.lines.shift() : undefined
    if (line !== undefined) {
      if (this.asking && !input.isPerson && !this.options.json) process.stdout.write('\n')
      this.asking = false
      await this.take(line)
      return true
    }
    if (this.shown && !this.open.has(this.shown.id)) this.withdraw()
    // It also waits while a person is asked, or other work would push the prompt off the screen.
    if (this.unseen.length > 0 && !(this.shown && input.isPerson)) return this.catchUp().then(() => true)

    const [prompt, ...others] = this.live.prompts.filter(({ id }) => this.open.has(id))
    if (prompt && !this.shown) {
      await showPrompt(this.options.printer, prompt, others.length)
      this.shown = prompt
      return true
    }
    if (!prompt && (this.live.running || this.options.partner.kind === 'task')) return false
    if (input.lines.length > 0) return true
    if (input.ended)
      return prompt ? this.take(answerOfNobody(prompt)).then(() => true) : this.leave(this.exitCode)
    if (!this.asking) input.ask(prompt ? questionLine(prompt) : '› ')
    this.asking = true
    return false
  }

  private async take(line: string): Promise<void> {
    const { partner, printer } = this.options
    if (line.trim() === '') return
    if (/^\/(exit|quit)$/.test(line.trim()))
      return void this.leave(this.input.isPerson ? EXIT.done : this.exitCode)
    const reply = await partner.command(line, this.shown?.type === 'question')
    if (reply) return reply.forEach((text) => printer.aside(text))

    const answering = this.shown && this.answer(this.shown, line)
    if (!answering) {
      await partner.say(line, this.live.running)
      return
    }
    this.shown = undefined
    await answering.catch((error: unknown) => {
      if (toLoomError(error).code !== 'not_found') throw error
      printer.aside(messageOf(error), 'yellow')
    })
  }

  /** Undefined where the line is no answer to it. */
  private answer(prompt: Prompt, line: string): Promise<unknown> | undefined {
    const { service } = this.options
    const address = { session_id: this.sessionId, id: prompt.id }
    if (prompt.type === 'question')
      return service.call('sessions.answer', { ...address, answer: readAnswer(prompt, line) })
    const approval = readApproval(prompt, line)
    return approval && service.call('sessions.approve', { ...address, ...approval })
  }

  private withdraw(): void {
    this.shown = undefined
    this.endQuestion()
    this.options.printer.aside('That request was withdrawn.', 'yellow')
  }

  private async catchUp(): Promise<void> {
    const { partner } = this.options
    for (let next = this.unseen.shift(); next; next = this.unseen.shift()) {
      const { event, child } = next
      if (!child) this.live = applyEvent(this.live, event)
      if (!child && event.type === 'turn_ended') {
        this.result = event
        if (!this.leaving) this.exitCode = EXIT_AFTER[event.status]
        if (partner.kind === 'task') this.leave(this.exitCode)
      }
      if (['message', 'tool_started', 'task'].includes(event.type)) this.endQuestion()
      await partner.show(next)
    }
  }

  private endQuestion(): void {
    if (this.asking && !this.options.json) process.stdout.write('\n')
    this.asking = false
  }

  private complain(error: unknown): true {
    this.exitCode = EXIT.failed
    for (const line of messageOf(error).split('\n')) this.options.printer.aside(line, 'red')
    return true
  }

  private leave(exitCode: number): true {
    this.exitCode = exitCode
    this.leaving = true
    this.wake()
    return true
  }
}

/** A task's own question belongs to no call. It would take words as advice and try again, and its last option stops. */
function answerOfNobody(prompt: Prompt): string {
  if (prompt.type === 'approval') return `n ${NOBODY_LEFT}`
  return prompt.call_id === '' ? String(prompt.options.length) : NOBODY_LEFT
}
