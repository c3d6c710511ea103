import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import type { Reply, Usage } from '@shared/messages'
import { LoomError } from '../errors'
import { uniqueIds } from './call-ids'
import { CallPreviews } from './call-previews'
import { Draft } from './draft'
import { originOf } from './endpoint'
import { mergeFacts } from './facts'
import { ServerFault } from './fault'
import { viewHistory } from './history'
import type { Audience, Entry } from './history'
import type { Connection, Model, ModelRequest, StreamOptions } from './model'
import { toModelError } from './model-error'
import { omissionsFor } from './omissions'
import type { Omission } from './omissions'
import type { Driver, Prompt } from './provider'
import { PROVIDERS } from './providers'
import { MAX_RETRIES, retryDelay } from './retry'
import { promptTokens } from './room'
import type { Rules } from './text-calls/reading'
import { asTextPrompt } from './text-calls/text-prompt'
import { CallFilter, rulesFor, withWrittenCalls } from './text-calls/written-calls'
import { estimateTokens } from './tokens'
import { toolRefusalOf } from './tool-refusal'
import { unseenImages } from './unseen-images'

const INVENTED = "The model made up a tool's response"

/** Keep the model for as long as its connection holds: it remembers what it learns about its server. */
export function createModel(connection: Connection): Model {
  let driver: Driver | undefined
  async function load(): Promise<Driver> {
    const provider = await PROVIDERS[connection.config.provider]()
    return (driver ??= provider.createDriver(connection))
  }
  return {
    async stream(request, options) {
      try {
        return await streamReply(connection, await load(), request, options)
      } catch (error) {
        throw naming(error, connection)
      }
    },
    async facts(signal) {
      try {
        return mergeFacts(await (await load()).describe({ signal }), connection.config)
      } catch (error) {
        signal.throwIfAborted()
        throw naming(toModelError(error, connection), connection)
      }
    },
  }
}

/** A turn may use several models, and the user must be led to the one that failed. */
function naming(error: unknown, { name }: Connection): unknown {
  if (error instanceof LoomError) error.model = name
  return error
}

async function streamReply(
  connection: Connection,
  driver: Driver,
  request: ModelRequest,
  options: StreamOptions,
): Promise<Reply> {
  const { system, tools, history, purpose, expectedTokens, thinking = connection.config.thinking } = request
  const { signal } = options
  const origin = originOf(connection.config)
  const omissions: Omission[] = []
  const audience: Audience = { origin, images: { vision: true }, omissions }
  let rules: Rules | undefined
  let failures = 0
  let corrected = false

  const view = (...more: Omission[]): Entry[] =>
    viewHistory(history, { ...audience, omissions: [...omissions, ...more] })

  function finish(draft: Draft, stop: Reply['stop']): Reply {
    const unseen_images = unseenImages(history, audience)
    const opaque = {
      ...draft.opaque,
      ...(omissions.length > 0 && { left_out: omissions }),
      ...(rules?.asked && { calls_as_text: true }),
      ...(corrected && { corrected }),
      ...(unseen_images && { unseen_images }),
    }
    const uniqueId = uniqueIds(history, request.takenCallIds)
    const given = draft.finish(stop, uniqueId)
    const parts = rules ? withWrittenCalls(given, stop, rules, () => uniqueId('')) : given
    const reply: Reply = {
      role: 'assistant',
      parts,
      model: connection.name,
      origin,
      stop,
      usage: draft.usage,
    }
    return Object.keys(opaque).length > 0 ? { ...reply, opaque } : reply
  }

  /** Leaves out what the server refused, and says what. Undefined if that would change nothing. */
  function leaveOut(fault: ServerFault, error: LoomError): string | undefined {
    const candidates = omissionsFor(fault, error.code, failures >= MAX_RETRIES)
    const omission = candidates.find((candidate) => !isDeepStrictEqual(view(candidate), view()))
    if (!omission) return undefined
    omissions.push(omission)
    return `The server refused ${omission === 'signatures' ? 'earlier thinking' : 'an image'}, so it is left out (${fault.message}).`
  }

  for (;;) {
    const previews = new CallPreviews(options)
    let draft = new Draft(options, previews)
    try {
      signal.throwIfAborted()
      const reported = await driver.describe({ signal, purpose })
      const facts = mergeFacts(reported, connection.config)
      audience.images = { vision: facts.vision ?? true, maxChars: reported.maxImageChars }
      audience.contextWindow = facts.context_window
      const asText = facts.tools === false
      rules = rulesFor(request, asText)
      const filter = new CallFilter(options, rules, previews)
      draft = new Draft(filter, previews)
      const native = { system, tools, entries: view(), thinking, expectedTokens }
      const prompt = asText ? asTextPrompt(native, corrected) : native
      await driver.send(prompt, draft, { signal: filter.signal, purpose }).catch((error: unknown) => {
        if (!filter.hasCutOff) throw error
      })
      signal.throwIfAborted()
      const stop = filter.hasCutOff ? 'end' : draft.stop
      if (!stop) throw new Error('the stream ended early')
      filter.end(stop)
      previews.flush()
      if (filter.hasOnlyInvented) {
        if (corrected)
          throw new LoomError('bad_request', `${INVENTED} twice. Try again, or choose a larger model.`)
        corrected = true
        options.onEvent({ type: 'retry', attempt: failures + 1, delay_ms: 0, reason: `${INVENTED}.` })
        continue
      }
      if (filter.hasCutOff && draft.usage.input_tokens === 0) draft.usage = estimateUsage(prompt, draft)
      return finish(draft, stop)
    } catch (thrown) {
      previews.flush()
      if (signal.aborted) return finish(draft, 'interrupted')
      const error = toModelError(thrown, connection)
      const isRefusal =
        thrown instanceof ServerFault && error.code !== 'auth' && error.code !== 'rate_limited'
      // First, as any word may be in a tool's name, such as "image" or "thinking".
      const isAboutTools = isRefusal && error.code !== 'context_overflow' && draft.parts.length === 0
      const refusal = isAboutTools && !rules?.asked ? toolRefusalOf(thrown, tools) : undefined
      if (refusal) throw refusal
      if (isRefusal && draft.parts.length === 0 && driver.adapt(thrown.ownWords)) continue
      const loss = isRefusal ? leaveOut(thrown, error) : undefined
      const delay_ms = loss ? 0 : retryDelay(error, ++failures)
      options.onEvent({
        type: 'retry',
        attempt: failures + omissions.length,
        delay_ms,
        reason: loss ?? error.message,
      })
      await sleep(delay_ms, undefined, { signal }).catch((error: unknown) => {
        if (!signal.aborted) throw error
      })
    }
  }
}

/** Most servers report usage last, so a reply that Loom ends early has none, though it is billed. */
function estimateUsage(prompt: Prompt, { usage, parts }: Draft): Usage {
  const written = parts.map((part) => (part.type === 'tool_call' ? part.arguments : part.text)).join('')
  return {
    ...usage,
    input_tokens: promptTokens(prompt),
    output_tokens: estimateTokens(written),
  }
}
