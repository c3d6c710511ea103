import type { LoomEvent } from '@shared/events'
import { applyEvent, IDLE, type Live } from '@shared/live'
import type { Prompt } from '@shared/prompts'
import { messageOf } from '../errors'
import type { Service } from '../service/service'
import type { Conversation } from './conversation'
import { EXIT, EXIT_AFTER } from './exit-codes'
import { LineInput } from './line-input'
import { Printer, printJsonEvent } from './printer'
import { runSlashCommand } from './slash-commands'
import { questionLine, readAnswer, readApproval, showPrompt } from './terminal-prompts'

const NOBODY_LEFT = 'Nobody is there to answer: the input has ended.'

export interface ReplOptions {
  service: Service
  conversation: Conversation
  json: boolean
  interrupted: AbortSignal
}

export function runRepl(options: ReplOptions): Promise<number> {
  return new Repl(options).run()
}

class Repl {
  private readonly options: ReplOptions
  private readonly printer: Printer
  private readonly input: LineInput
  private readonly events: LoomEvent[] = []
  private live: Live = IDLE
  /** The prompt on screen. A line typed before it was shown is never taken as its answer. */
  private shown: Prompt | undefined
  private answered: string | undefined
  private asking = false
  private leaving = false
  private exitCode: number = EXIT.done
  private wake = (): void => undefined

  constructor(options: ReplOptions) {
    this.options = options
    this.printer = new Printer({ asides: options.json ? process.stderr : process.stdout, streams: true })
    const stop = (): void => void options.conversation.stop().catch((error: unknown) => this.complain(error))
    const handlers = {
      changed: () => this.wake(),
      escape: () => (this.live.running ? stop() : undefined),
      interrupt: () => (this.live.running ? stop() : this.leave(EXIT.interrupted)),
    }
    this.input = new LineInput(handlers, { silent: options.json })
    options.interrupted.addEventListener('abort', () => this.leave(EXIT.interrupted))
    options.service.subscribe((event) => {
      if (event.session_id === options.conversation.id) this.events.push(event)
      this.wake()
    })
  }

  async run(): Promise<number> {
    const { service, conversation, json } = this.options
    const { model, permission_mode } = conversation.choices
    const { workspace } = conversation
    const sandbox = await service.call('sandbox.status', { workspace })
    this.printer.aside(
      `Loom in ${workspace} · ${model} · ${permission_mode} mode · sandbox ${sandbox.state} · /help`,
    )
    if (sandbox.state === 'unavailable') this.printer.aside(sandbox.detail, 'yellow')
    while (!this.leaving) {
      const woken = new Promise<void>((resolve) => (this.wake = resolve))
      if (!(await this.step().catch((error: unknown) => this.complain(error)))) await woken
    }
    const { exitCode } = this
    this.input.close()
    if (this.live.running) await conversation.stop()
    if (this.asking && !json) process.stdout.write('\n')
    for (const event of this.events.splice(0)) this.print(event)
    if (conversation.id) this.printer.aside(`To go on: loom cowork --resume ${conversation.id}`)
    return exitCode
  }

  /** Does the next thing that can be done. False when there is none. */
  private async step(): Promise<boolean> {
    const { input } = this
    // Output waits while the user types, so that it does not run through their line.
    if (input.isTyping) return false
    if (input.isPerson && input.ended && input.lines.length === 0) return this.leave(EXIT.done)
    // A pipe has all its lines ready at once: each waits for a question or for the end of the turn.
    const expected = this.events.length === 0 && (this.shown !== undefined || !this.live.running)
    const line = input.isPerson || expected ? input.lines.shift() : undefined
    if (line !== undefined) {
      if (this.asking && !input.isPerson && !this.options.json) process.stdout.write('\n')
      this.asking = false
      await this.take(line)
      return true
    }
    for (const event of this.events.splice(0)) this.print(event)

    const prompt = this.live.prompts.find(({ id }) => id !== this.answered)
    if (prompt !== this.shown) {
      if (prompt) await showPrompt(this.printer, prompt)
      this.shown = prompt
      return true
    }
    if (this.live.running && !prompt) return false
    if (input.lines.length > 0) return true
    if (input.ended) {
      if (prompt) await this.take(prompt.type === 'approval' ? `n ${NOBODY_LEFT}` : NOBODY_LEFT)
      else this.leave(this.exitCode)
      return true
    }
    if (!this.asking) input.ask(prompt ? questionLine(prompt) : '› ')
    this.asking = true
    return false
  }

  private async take(line: string): Promise<void> {
    const { service, conversation } = this.options
    if (line.trim() === '') return
    if (/^\/(exit|quit)$/.test(line.trim()))
      return void this.leave(this.input.isPerson ? EXIT.done : this.exitCode)
    const reply = await runSlashCommand(conversation, line, { answering: this.shown?.type === 'question' })
    if (reply) return reply.forEach((text) => this.printer.aside(text))

    const prompt = this.shown
    const approval = prompt?.type === 'approval' ? readApproval(line) : undefined
    if (prompt && (approval || prompt.type === 'question')) {
      const address = { session_id: conversation.id ?? '', id: prompt.id }
      this.answered = prompt.id
      this.shown = undefined
      if (approval) await service.call('sessions.approve', { ...address, ...approval })
      if (prompt.type === 'question') {
        await service.call('sessions.answer', { ...address, answer: readAnswer(prompt, line) })
      }
      return
    }
    if (this.live.running) this.printer.aside('The model will read that at its next step.')
    await conversation.send(line)
  }

  private print(event: LoomEvent): void {
    this.live = applyEvent(this.live, event)
    if (event.type === 'turn_ended' && !this.leaving) this.exitCode = EXIT_AFTER[event.status]
    if (this.options.json) return printJsonEvent(event)
    if (this.asking && ['message', 'tool_started', 'prompt_closed'].includes(event.type)) {
      if (!this.leaving) process.stdout.write('\n')
      this.asking = false
    }
    this.printer.print(event)
  }

  private complain(error: unknown): true {
    this.exitCode = EXIT.failed
    for (const line of messageOf(error).split('\n')) this.printer.aside(line, 'red')
    return true
  }

  private leave(exitCode: number): true {
    this.exitCode = exitCode
    this.leaving = true
    this.wake()
    return true
  }
}
