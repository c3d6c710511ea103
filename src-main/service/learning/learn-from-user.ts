import type { UserBody } from '@shared/messages'
import type { Prompt } from '@shared/prompts'
import { TOUR_MODEL } from '@shared/tour'
import { lastingStatements } from '../../tasks/learning/statements'
import type { Engine } from '../engine'
import type { Handlers } from '../handlers/handlers'
import { learn } from './lessons'
import { OwnMessages } from './own-messages'

/**
 * The user's words reach Loom through these operations alone, and no model can call them. So this is the one place
 * that learns from words, and it does once the operation has taken them. A message counts once it is delivered.
 */
export function learningFrom(engine: Engine, handlers: Handlers): Handlers {
  /** Never rejects: the words were delivered, and a failure here must not say otherwise. */
  async function hear(sessionId: string, words = '', as?: Prompt | 'goal'): Promise<void> {
    const question = as !== 'goal' && as?.type === 'question' ? as : undefined
    const byModel = question ? [question.question, ...question.options] : []
    const lessons = lastingStatements(words, as === 'goal' || question !== undefined).filter(
      ({ text }) => !byModel.some((each) => each.includes(text)),
    )
    if (lessons.length === 0) return
    try {
      const session = await engine.store.sessions.get(sessionId)
      if (session.model !== TOUR_MODEL) await learn(engine, session, lessons)
    } catch (error) {
      engine.log.error('A lesson was not kept', error)
    }
  }

  /** The prompt is looked up first, since the answer closes it. */
  async function answering<Result>(
    sessionId: string,
    promptId: string,
    words: string | undefined,
    answer: () => Promise<Result>,
  ): Promise<Result> {
    const prompt = engine.hub.snapshot(sessionId).live.prompts.find(({ id }) => id === promptId)
    const result = await answer()
    // What is typed to a running command may be a password.
    if (prompt && !(prompt.type === 'question' && prompt.command)) await hear(sessionId, words, prompt)
    return result
  }

  const own = new OwnMessages(engine.hub, hear)
  return {
    ...handlers,
    'sessions.send': ({ learn: isOwn = true, ...input }) =>
      own.offer(input.session_id, isOwn ? input.text : '', () => handlers['sessions.send'](input)),
    async 'inbox.edit'({ learn: isOwn = true, ...input }) {
      const edit = (): Promise<UserBody> => handlers['inbox.edit'](input)
      const before = await own.offer(input.session_id, isOwn ? input.text : '', edit)
      own.forget(input.session_id, before.text)
      return before
    },
    async 'inbox.withdraw'(input) {
      const before = await handlers['inbox.withdraw'](input)
      own.forget(input.session_id, before.text)
      return before
    },
    async 'tasks.create'({ learn: isOwn = true, ...input }) {
      const task = await handlers['tasks.create'](input)
      if (isOwn) await hear(task.id, input.goal, 'goal')
      return task
    },
    async 'tasks.steer'({ learn: isOwn = true, ...input }) {
      const result = await handlers['tasks.steer'](input)
      if (isOwn) await hear(input.task_id, input.message)
      return result
    },
    'sessions.approve': (input) =>
      answering(input.session_id, input.id, input.reason, () => handlers['sessions.approve'](input)),
    'sessions.answer': (input) =>
      answering(input.session_id, input.id, input.answer, () => handlers['sessions.answer'](input)),
    'tasks.approve': (input) =>
      answering(input.task_id, input.id, input.reason, () => handlers['tasks.approve'](input)),
  }
}
