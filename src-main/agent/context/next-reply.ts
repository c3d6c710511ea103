import type { Reply } from '@shared/messages'
import type { Thinking } from '@shared/settings'
import { counted } from '@shared/words'
import { hasCode, LoomError } from '../../errors'
import { costOf } from '../../models/cost'
import { estimateEach, sum } from '../../models/tokens'
import { compact, type ContextHost, gaugeOf } from './compact'
import type { Gauge, KnownModel } from './gauge'
import { startOfLatestWords } from './plan'
import { asSent } from './view'

/** Each about halves the conversation. */
const MAX_OVERFLOWS = 8

export interface ReplyHost extends ContextHost {
  /** Asked at each step, since the user may switch models during a turn. */
  model(): Promise<KnownModel>
  thinking(): Thinking | undefined
}

/** Streams the model's next reply. It compacts first where the context is nearly full, and again after an overflow. */
export async function nextReply(host: ReplyHost, first: KnownModel): Promise<Reply> {
  let known = first
  for (let overflows = 0; ; overflows++) {
    const { view, tools, total, use } = await fitting(host, known)
    await host.checkSpending(known)
    try {
      const reply = await known.model.stream(
        {
          system: host.system(),
          tools,
          alsoCallable: host.tools().map(({ name }) => name),
          history: view,
          takenCallIds: host.transcript.callIds,
          thinking: host.thinking(),
          expectedTokens: use.used,
        },
        { signal: host.signal, onEvent: host.emit },
      )
      return { ...reply, estimated_tokens: total, cost: costOf(reply.usage, known.facts.price) }
    } catch (error) {
      if (!hasCode(error, 'context_overflow')) throw error
      const reason = 'The conversation is too long for the model, so Loom compacts it.'
      host.emit({ type: 'retry', attempt: overflows + 1, delay_ms: 0, reason })
      // The refusal may have told the real size of the window.
      known = await host.model()
      refuseHopeless(host, known, gaugeOf(host, known))
      if (overflows < MAX_OVERFLOWS && (await compact(host, known, { type: 'refused' }))) continue
      throw new LoomError(
        'context_overflow',
        `Loom cannot make the conversation any shorter. ${error.message}`,
        { cause: error },
      )
    }
  }
}

/** What is still full after compacting is sent all the same: the server counts better than Loom can. */
async function fitting(host: ReplyHost, known: KnownModel): Promise<Gauge> {
  const now = gaugeOf(host, known)
  if (!now.isFull) return now
  refuseHopeless(host, known, now)
  return (await compact(host, known, { type: 'full' })) ? gaugeOf(host, known) : now
}

/** No summary helps where what must be sent whole is too much. Some servers would drop part of it without a word. */
function refuseHopeless(
  { transcript }: ReplyHost,
  { name, facts }: KnownModel,
  { fixed: prompt, lasting, total, use }: Gauge,
): void {
  const { history } = transcript
  const inTokens = (estimate: number): number => Math.round(estimate * Math.min(1, use.used / total))
  const fixed = prompt + lasting
  const window = use.window ?? Infinity
  const words = sum(estimateEach(history.slice(startOfLatestWords(history)).map(asSent), facts.vision))
  if (inTokens(fixed + words) < window) return
  const context = `"${name}" has a context of ${counted(window, 'token')}`
  const larger = 'choose a model with a larger context, or raise its context_window'
  throw new LoomError(
    'context_overflow',
    inTokens(fixed) > 0.9 * window
      ? `${context}, and Loom's prompt with the workspace's instructions takes about ${inTokens(fixed).toLocaleString('en-US')}. Shorten AGENTS.md and start a new session, or ${larger}.`
      : `Your message takes about ${counted(inTokens(words), 'token')}, which is too many: ${context}, with ${(window - inTokens(fixed)).toLocaleString('en-US')} free at most. Save the text as a file and name that, or ${larger}.`,
  )
}
