import type { Draft } from './draft'
import { mergeFacts } from './facts'
import { ServerFault } from './fault'
import type { Connection } from './model'
import { overflowError } from './model-error'
import { vendorListing } from './prices'
import type { Driver, Prompt, Reported, Sending } from './provider'
import { contextSizeIn, saysNoTools, saysNoVision } from './refusals'
import { promptTokens, ROOM_FOR_REPLY } from './room'

const FULL = 0.9

/** The part of a driver that differs between wire formats. */
export interface Wire {
  describe: Driver['describe']
  /** `window` is the context that the request must fit, where that is known. */
  send(prompt: Prompt, draft: Draft, sending: Sending, window: number | undefined): Promise<void>
  adapt?: Driver['adapt']
}

/** Adds what a vendor publishes, and what refusals teach, to what the server says. */
export function learningDriver(connection: Connection, wire: Wire): Driver {
  const { config } = connection
  const learnt: Pick<Reported, 'context_window' | 'tools' | 'vision'> = {}
  let said: Reported = {}
  /** The latest refusal taught something that makes the same prompt worth sending again. */
  let isCured = false

  const reported = (): Reported => ({ ...said, ...learnt })

  function learn(fault: ServerFault, prompt: Prompt): boolean {
    const words = fault.ownWords
    if (saysNoTools(words) && prompt.tools.length > 0) {
      learnt.tools = false
      return true
    }
    // The caller leaves the images out, and says so.
    if (saysNoVision(words)) learnt.vision = false
    const size = contextSizeIn(fault)
    if (size === undefined || size >= (reported().context_window ?? Infinity)) return false
    learnt.context_window = size
    // It may be only the limit on the reply that did not fit.
    return /max_\w*tokens|completion|output/.test(words) && promptTokens(prompt) + ROOM_FOR_REPLY < size
  }

  /** Some servers tell of a full context only by ending the reply. */
  function ranOutOfContext({ stop, parts, usage }: Draft, window: number): boolean {
    const { input_tokens: input, output_tokens: output } = usage
    if (parts.length === 0 && input > (reported().context_window ?? Infinity)) return true
    // Where the reply took most of the context, a shorter prompt would not help.
    const isCrowded = input > window / 2 && input + output >= window * FULL
    return stop === 'length' && isCrowded && output < (config.max_output_tokens ?? Infinity)
  }

  return {
    async describe(sending) {
      const [own, listed] = await Promise.all([wire.describe(sending), vendorListing(config)])
      // The shipped data can be out of date, so the config overrules it.
      const context_window =
        own.context_window ?? (config.context_window ? undefined : listed?.context_window)
      // The model has been loaded anew.
      if (context_window !== undefined && context_window !== said.context_window) delete learnt.context_window
      said = { ...own, context_window, price: own.price ?? listed?.price }
      return reported()
    },

    async send(prompt, draft, sending) {
      const window = mergeFacts(reported(), config).context_window
      try {
        await wire.send(prompt, draft, sending, window)
      } catch (error) {
        isCured = error instanceof ServerFault && learn(error, prompt)
        throw error
      }
      // llama.cpp's Responses API calls a reply complete even when the context ended it.
      const total = draft.usage.input_tokens + draft.usage.output_tokens
      if (draft.stop === 'end' && total === reported().context_window) draft.stop = 'length'
      // For a side request, such as for a summary, a reply that is cut short is better than none.
      if (window !== undefined && !sending.purpose && ranOutOfContext(draft, window)) {
        throw overflowError(connection, `its ${window} tokens ran out before the reply ended`, {})
      }
    },

    adapt: (refusal) => isCured || (wire.adapt?.(refusal) ?? false),
  }
}
