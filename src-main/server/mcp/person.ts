import {
  CLIENT_CAPABILITIES_META_KEY,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server'
import { z } from 'zod'
import type { ApprovalAnswer, Prompt } from '@shared/prompts'
import type { TaskView } from '@shared/tasks'
import { hasCode, messageOf } from '../../errors'
import type { Service } from '../../service/service'
import { MAX_TIMER_MS } from '../../time-limit'
import { answerOf, type Form, formOf, type Reply } from './forms'

const Capabilities = z.object({
  elicitation: z.object({ form: z.unknown().optional(), url: z.unknown().optional() }),
})

/**
 * The person behind the client, whom elicitation reaches. Since the protocol of 2026 a form travels in a call's result,
 * and its reply in a repeat of that call. Before, it is a request of the server's.
 */
export class Person {
  private readonly server: McpServer['server']
  private readonly isModern: boolean
  /** By prompt, the requests that are out. Each outlives its call, so a person may take longer than a client waits. */
  private readonly asking = new Set<string>()

  constructor({ server }: McpServer, era: 'legacy' | 'modern') {
    this.server = server
    this.isModern = era === 'modern'
  }

  isThere({ mcpReq }: ServerContext): boolean {
    const envelope: Record<string, unknown> = mcpReq.envelope ?? {}
    const declared = this.isModern
      ? envelope[CLIENT_CAPABILITIES_META_KEY]
      : this.server.getClientCapabilities()
    const modes = Capabilities.safeParse(declared).data?.elicitation
    // A client that names no mode has forms.
    return modes !== undefined && (modes.form !== undefined || modes.url === undefined)
  }

  /** Gives the task the replies that this call has brought along. */
  async deliver(service: Service, task: TaskView, context: ServerContext): Promise<void> {
    for (const prompt of task.prompts) {
      const reply = replyTo(prompt.id, context)
      if (reply) await answer(service, task, prompt, answerOf(prompt, reply))
    }
  }

  /** Asks about the task's oldest prompt. Gives what the call must return for that, if anything. */
  async ask(
    service: Service,
    task: TaskView,
    context: ServerContext,
    requestState: string,
  ): Promise<InputRequiredResult | undefined> {
    const [prompt] = task.prompts
    if (!prompt) return undefined
    if (!this.isThere(context)) {
      await answer(service, task, prompt, notAsked(prompt, 'the client shows no forms'))
      return undefined
    }
    if (this.isModern) return askInResult(prompt.id, await formOf(prompt, task.workspace), requestState)
    if (!this.asking.has(prompt.id)) {
      this.asking.add(prompt.id)
      void this.askByRequest(service, task, prompt)
        .catch((error: unknown) => process.stderr.write(`loom: an answer was lost: ${messageOf(error)}\n`))
        .finally(() => this.asking.delete(prompt.id))
    }
    return undefined
  }

  private async askByRequest(service: Service, task: TaskView, prompt: Prompt): Promise<void> {
    const closed = new AbortController()
    const unsubscribe = service.subscribe((event) => {
      if (event.type === 'prompt_closed' && event.id === prompt.id) closed.abort()
    })
    // A person may be away, and the end of the prompt withdraws the form.
    const options = { signal: closed.signal, timeout: MAX_TIMER_MS }
    const given = await formOf(prompt, task.workspace)
      .then((params) => this.server.request({ method: 'elicitation/create', params }, options))
      .then(
        (reply) => answerOf(prompt, reply),
        (error: unknown) => notAsked(prompt, messageOf(error)),
      )
    unsubscribe()
    // Where the client has gone, the task is about to be interrupted, and asks again when it is resumed.
    if (!closed.signal.aborted && this.server.transport) await answer(service, task, prompt, given)
  }
}

/** The SDK serves a client of the earlier protocol with a request in its place. */
export function askInResult(key: string, form: Form, requestState?: string): InputRequiredResult {
  return inputRequired({ inputRequests: { [key]: inputRequired.elicit(form) }, requestState })
}

export function replyTo(key: string, { mcpReq }: ServerContext): Reply | undefined {
  const reply = inputResponse(mcpReq.inputResponses, key)
  return reply.kind === 'elicit' ? reply : undefined
}

function notAsked(prompt: Prompt, why: string): ApprovalAnswer {
  const dismissed = answerOf(prompt, { action: 'cancel' })
  return dismissed.reason
    ? { ...dismissed, reason: `They could not be asked: ${why}`.slice(0, 1000) }
    : dismissed
}

async function answer(
  service: Service,
  task: TaskView,
  { id }: Prompt,
  given: ApprovalAnswer,
): Promise<void> {
  await service.call('tasks.approve', { task_id: task.id, id, ...given }).catch((error: unknown) => {
    // The prompt has closed meanwhile, as when the task was cancelled.
    if (!hasCode(error, 'not_found')) throw error
  })
}
