import type { Session } from '@shared/sessions'
import { modeNews } from '../../agent/briefing'
import type { ReplyHost } from '../../agent/context/next-reply'
import type { Transcript } from '../../agent/transcript'
import type { Ledger } from '../../store/ledger'
import type { WorkspaceConfig } from '../configs'
import type { Engine } from '../engine'
import type { Assignment } from '../work'
import type { TurnModels } from './models'
import type { TurnProcess } from './process'
import { checkSpending } from './spending'
import type { Tally } from './tally'

export interface ContextScope {
  session: Session
  /** The session as it is now: the user may change its model or thinking during the turn. */
  current(): Promise<Session>
  setup(): Promise<WorkspaceConfig>
  signal: AbortSignal
  models: TurnModels
  bound: TurnProcess
  ledger: Ledger
  tally: Tally
  assignment: Assignment | undefined
}

/** Connects the requests of one turn to the session's models, its spending limit and its meter. */
export function createReplyHost(
  engine: Engine,
  scope: ContextScope,
  transcript: Transcript,
  system: string,
): ReplyHost {
  const { store, hub } = engine
  const { models, signal, bound } = scope
  const { id } = scope.session
  const { history } = transcript
  const said = new Set<string>()
  let session = scope.session
  let nextReply = history.length

  async function sayOnce(text: string): Promise<void> {
    if (said.has(text)) return
    said.add(text)
    if (!history.some((body) => body.role === 'notice' && body.text === text))
      await transcript.append({ role: 'notice', text, warning: true })
  }

  async function warnOfCallsAsText(): Promise<void> {
    // The built-in runner has every model write its calls so.
    if ((await models.open(session)).config.provider === 'builtin') return
    await sayOnce(
      `"${session.model}" has no tool support, so it writes its calls as text. That is less reliable; approvals and undo work as usual.`,
    )
  }

  return {
    transcript,
    signal,
    system: () => (bound.system ? `${system}\n\n${bound.system}` : system),
    tools: () => bound.tools,
    emit: (event) => hub.emit(id, event),
    async model() {
      session = await scope.current()
      for (const notice of modeNews(session, transcript.news)) await transcript.append(notice)
      const known = await models.known(session)
      bound.suit(known)
      if (known.facts.tools === false) await warnOfCallsAsText()
      return known
    },
    extractor: () => models.extractor(session),
    thinking: () => session.thinking ?? undefined,
    gist: scope.assignment?.gist,
    todos: () => store.sessions.todos(id),
    async onContextUse(use) {
      const reply = history.slice(nextReply).find((body) => body.role === 'assistant')
      nextReply = history.length
      // Where only a refusal showed this, it is said after the step.
      if (reply?.model === session.model && reply.opaque?.calls_as_text) await warnOfCallsAsText()
      const unseen = reply?.opaque?.unseen_images
      if (typeof unseen === 'string') await transcript.append({ role: 'notice', text: unseen, warning: true })
      hub.announce(await store.sessions.saveContext(id, use))
    },
    async checkSpending({ name, facts }) {
      if (scope.assignment?.script) return
      const limit = (await scope.setup()).config.spending_limit
      if (limit.per_turn === undefined && limit.per_session === undefined) return
      if (!facts.price)
        return sayOnce(
          `The spending limit does not count "${name}", whose price is unknown. Set it in Settings; 0 means free.`,
        )
      await checkSpending(engine, limit, scope)
    },
  }
}
