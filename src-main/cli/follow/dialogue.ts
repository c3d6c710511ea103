import type { TurnResult } from '@shared/events'
import type { Prompt } from '@shared/prompts'
import { hasCode, messageOf } from '../../errors'
import type { Service } from '../../service/service'
import { EXIT, EXIT_AFTER } from '../exit-codes'
import { Backlog } from './backlog'
import { followFamily } from './family'
import { LineInput } from './line-input'
import { type Guest, type Partner, stillWorking } from './partner'
import type { Printer } from './printer'
import { answerOfNobody, questionLine, sendAnswer, showPrompt } from './terminal-prompts'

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
  private readonly backlog = new Backlog()
  private guest: Guest | undefined
  /** The prompt on screen. A line typed before it was shown is never taken as its answer. */
  private shown: Prompt | undefined
  private asking = false
  private leaving = false
  private exitCode: number = EXIT.done
  private wake = (): void => undefined

  constructor(options: DialogueOptions) {
    const { service, json, interrupted } = options
    this.options = options
    const stop = (): void => void this.partner.stop().catch((error: unknown) => this.complain(error))
    const hasTurn = (): boolean => this.partner.kind === 'conversation' && this.backlog.isRunning
    const handlers = {
      changed: () => this.wake(),
      escape: () => (hasTurn() ? stop() : undefined),
      interrupt: () => (hasTurn() || this.guest ? stop() : this.leave(EXIT.interrupted)),
      complete: async (line: string) =>
        (await this.partner.complete?.(line).catch((error: unknown) => void this.complain(error))) ?? [],
    }
    this.input = new LineInput(handlers, { silent: json })
    interrupted.addEventListener('abort', () => this.leave(EXIT.interrupted))
    followFamily(
      service,
      (event) => this.partner.isTop(event),
      (sighting) => {
        this.backlog.add(sighting)
        this.wake()
      },
    )
  }

  private get partner(): Partner {
    return this.guest ?? this.options.partner
  }

  /** Gives the exit code. */
  async run(): Promise<number> {
    try {
      await this.partner.begin()
      while (!this.leaving) {
        const woken = new Promise<void>((resolve) => (this.wake = resolve))
        if (!(await this.step().catch((error: unknown) => this.complain(error)))) await woken
      }
    } finally {
      this.input.close()
    }
    const { exitCode, partner } = this
    if (this.backlog.isRunning || (partner.kind === 'task' && !this.result)) await partner.stop()
    this.endQuestion()
    await this.catchUp()
    return exitCode
  }

  /** Does the next thing that can be done. False when there is none. */
  private async step(): Promise<boolean> {
    const { input, backlog } = this
    // Output waits while the user types, so that it does not run through their line.
    if (input.isTyping) return false
    if (input.isPerson && input.ended && input.lines.length === 0) return this.leave(EXIT.done)
    // A pipe has all its lines ready at once: each waits for a question or for the end of the turn.
    const expected = backlog.isEmpty && (this.shown !== undefined || !backlog.isRunning)
    const line = input.isPerson || expected ? input.lines.shift() : undefined
    if (line !== undefined) {
      if (this.asking && !input.isPerson && !this.options.json) process.stdout.write('\n')
      this.asking = false
      await this.take(line)
      return true
    }
    if (this.shown && !backlog.isOpen(this.shown)) this.withdraw()
    // It also waits while a person is asked, or other work would push the prompt off the screen.
    if (!backlog.isEmpty && !(this.shown && input.isPerson)) return this.catchUp().then(() => true)

    const [prompt, ...others] = backlog.prompts
    if (prompt && !this.shown) {
      await showPrompt(this.options.printer, prompt, others.length)
      this.shown = prompt
      return true
    }
    if (!prompt && (backlog.isRunning || this.partner.kind === 'task')) return false
    if (input.lines.length > 0) return true
    if (input.ended)
      return prompt ? this.take(answerOfNobody(prompt)).then(() => true) : this.leave(this.exitCode)
    if (!this.asking) input.ask(prompt ? questionLine(prompt) : `${(await this.partner.badge?.()) ?? ''}› `)
    this.asking = true
    return false
  }

  private async take(line: string): Promise<void> {
    const { service, printer } = this.options
    const { partner } = this
    if (line.trim() === '') return
    if (/^\/(exit|quit)$/.test(line.trim()))
      return void this.leave(this.input.isPerson ? EXIT.done : this.exitCode)
    const reply = await partner.command(line, {
      answering: this.shown?.type === 'question',
      running: this.backlog.isAtWork,
    })
    if (Array.isArray(reply)) return reply.forEach((text) => printer.aside(text))
    if (reply) return this.receive(reply)

    const answering = this.shown && sendAnswer(service, this.backlog.sessionId, this.shown, line)
    if (!answering) {
      await partner.say(line, this.backlog.isRunning)
      return
    }
    this.shown = undefined
    await answering.catch((error: unknown) => {
      if (!hasCode(error, 'not_found')) throw error
      printer.aside(messageOf(error), 'yellow')
    })
  }

  private async receive(guest: Guest): Promise<void> {
    if (this.backlog.isAtWork) throw stillWorking()
    await this.catchUp()
    this.guest = guest
    this.result = undefined
    await guest.begin().catch((error: unknown) => {
      this.guest = undefined
      throw error
    })
  }

  private withdraw(): void {
    this.shown = undefined
    this.endQuestion()
    this.options.printer.aside('That request was withdrawn.', 'yellow')
  }

  private async catchUp(): Promise<void> {
    for (let next = this.backlog.take(); next; next = this.backlog.take()) {
      const { event, child } = next
      const { partner, guest } = this
      if (!child && event.type === 'turn_ended') {
        this.result = event
        if (!this.leaving) this.exitCode = EXIT_AFTER[event.status]
        if (partner.kind === 'task' && !guest) this.leave(this.exitCode)
        this.guest = undefined
      }
      if (['message', 'tool_started', 'task'].includes(event.type)) this.endQuestion()
      await partner.show(next)
      if (!child && event.type === 'turn_ended') await guest?.conclude(event)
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
