import { randomUUID } from 'node:crypto'
import type { SessionEvent } from '@shared/events'
import type { ApprovalAnswer, Prompt, Question } from '@shared/prompts'
import { LoomError } from '../errors'
import type { ApprovalRequest } from '../tools/authorize'

type Waiting<Answer> = Map<string, (answer: Answer) => void>

/** Whose prompts these are, and where else they are shown. */
interface Place {
  source?: Prompt['source']
  parent?: Prompts
}

/** The open approvals and questions of a turn or task, and of those that it started. Stopping it withdraws them. */
export class Prompts {
  private readonly approvals: Waiting<ApprovalAnswer> = new Map()
  private readonly questions: Waiting<string> = new Map()
  /** The open approvals for calls that do more than read. */
  private readonly changing = new Set<string>()
  /** The open approvals again, each with the means to put its call among the `held` of those who asked. */
  private readonly holders: Waiting<void> = new Map()
  private readonly held = new Set<string>()
  private readonly modeListeners = new Set<() => void>()
  private readonly signal: AbortSignal
  private readonly emit: (event: SessionEvent) => void
  private readonly source: Place['source']
  /** These prompts, then those above. */
  private readonly line: Prompts[]

  constructor(signal: AbortSignal, emit: (event: SessionEvent) => void, { source, parent }: Place = {}) {
    this.signal = signal
    this.emit = emit
    this.source = source && { ...source, subtask: source.subtask ?? parent?.source?.subtask }
    this.line = [this, ...(parent?.line ?? [])]
  }

  /** `call` is aborted once its call has ended, as when a command times out while it waits for a server. */
  askApproval(request: ApprovalRequest, onlyReads: boolean, call: AbortSignal): Promise<ApprovalAnswer> {
    const id = randomUUID()
    if (!onlyReads) for (const { changing } of this.line) changing.add(id)
    for (const { holders } of this.line) holders.set(id, () => this.held.add(request.call_id))
    const withdraw = (): void => this.approvals.get(id)?.({ approved: false })
    call.addEventListener('abort', withdraw)
    return this.ask(({ approvals }) => approvals, { type: 'approval', id, ...request }).finally(() => {
      for (const { changing, holders } of this.line) {
        changing.delete(id)
        holders.delete(id)
      }
      call.removeEventListener('abort', withdraw)
    })
  }

  hold(id: string): void {
    settle(this.holders, id, undefined)
  }

  isHeld(callId: string): boolean {
    return this.held.has(callId)
  }

  denyChanges(reason: string): void {
    for (const id of this.changing) this.approvals.get(id)?.({ approved: false, reason })
  }

  /** Also of a switch above. Gives the function that ends the listening. */
  onModeSwitch(listener: () => void): () => void {
    for (const { modeListeners } of this.line) modeListeners.add(listener)
    return () => this.line.forEach(({ modeListeners }) => modeListeners.delete(listener))
  }

  noteModeSwitch(): void {
    for (const listener of this.modeListeners) listener()
  }

  /** One that is `withdrawn` gets an empty answer. */
  askQuestion(request: Omit<Question, 'type' | 'id'>, withdrawn?: AbortSignal): Promise<string> {
    if (withdrawn?.aborted) return Promise.resolve('')
    const id = randomUUID()
    const withdraw = (): void => this.questions.get(id)?.('')
    withdrawn?.addEventListener('abort', withdraw)
    return this.ask(({ questions }) => questions, { type: 'question', id, ...request }).finally(() =>
      withdrawn?.removeEventListener('abort', withdraw),
    )
  }

  approve(id: string, answer: ApprovalAnswer): void {
    settle(this.approvals, id, answer)
  }

  answer(id: string, answer: string): void {
    settle(this.questions, id, answer)
  }

  private ask<Answer>(waitingIn: (prompts: Prompts) => Waiting<Answer>, asked: Prompt): Promise<Answer> {
    const prompt = this.source ? { source: this.source, ...asked } : asked
    return new Promise((resolve, reject) => {
      this.signal.throwIfAborted()
      const close = (): void => {
        for (const each of this.line) waitingIn(each).delete(prompt.id)
        this.signal.removeEventListener('abort', withdraw)
        // Later, so that a listener who answers at once does not reorder the events for the others.
        queueMicrotask(() => this.show({ type: 'prompt_closed', id: prompt.id }))
      }
      const withdraw = (): void => {
        close()
        reject(this.signal.reason)
      }
      this.signal.addEventListener('abort', withdraw)
      const take = (answer: Answer): void => {
        close()
        resolve(answer)
      }
      for (const each of this.line) waitingIn(each).set(prompt.id, take)
      this.show({ type: 'prompt', prompt })
    })
  }

  private show(event: SessionEvent): void {
    this.emit(event)
    this.line[1]?.show(event)
  }
}

export function promptIsGone(): LoomError {
  return new LoomError('not_found', 'That request is no longer open: it was answered, or its turn has ended.')
}

function settle<Answer>(waiting: Waiting<Answer>, id: string, answer: Answer): void {
  const resolve = waiting.get(id)
  if (!resolve) throw promptIsGone()
  resolve(answer)
}
