import { LoomError } from '../../errors'
import { approvePrompt } from '../approve-prompt'
import { Titles } from '../attention/titles'
import { holdWhile } from '../composer/drafts'
import { sendResized } from '../composer/images'
import type { Engine } from '../engine'
import { existingFolder, workspaceFilter } from '../folders'
import { chooseModel } from '../model-access'
import type { Turns } from '../turns/turns'
import type { HandlersFor } from './handlers'
import { historyHandlers } from './history'

const FIRST_PAGE = { limit: 100 }

export function sessionHandlers(engine: Engine, turns: Turns): HandlersFor<'sessions'> {
  const { configs, store, hub, processes } = engine
  const titles = new Titles(engine, turns)
  return {
    ...historyHandlers(engine, turns),

    async 'sessions.list'({ workspace, ...query }) {
      const page = await store.sessions.list(query, await workspaceFilter(workspace))
      return { ...page, items: page.items.map((session) => hub.withStatus(session)) }
    },

    async 'sessions.create'({ workspace, model, permission_mode, thinking, process }) {
      const folder = await existingFolder(workspace)
      const { config } = await configs.load(folder)
      const session = await store.sessions.create(folder, {
        model: chooseModel(config, model).name,
        permission_mode: permission_mode ?? config.permissions.mode,
        thinking,
        process: process && (await processes.checked(process, folder)),
      })
      await store.workspaces.touch(folder)
      hub.announce(session)
      return session
    },

    async 'sessions.get'({ session_id: id }) {
      await turns.recover()
      // Taken before the store is read: what happens meanwhile is then seen twice, never missed.
      const snapshot = hub.snapshot(id)
      const [session, messages, inbox, todos] = await Promise.all([
        store.sessions.get(id),
        store.messages.page(id, FIRST_PAGE),
        store.messages.inbox(id),
        store.sessions.todos(id),
      ])
      const shown = hub.withStatus(session)
      return { id, status: shown.status, session: shown, messages, inbox, todos, ...snapshot }
    },

    async 'sessions.update'({ session_id: id, ...choices }) {
      const { workspace, kind, parent } = await store.sessions.get(id)
      if (parent && kind !== 'task')
        throw new LoomError(
          'invalid_input',
          `Session ${id} follows ${parent.id}, which started it. Change that one.`,
        )
      if (choices.model !== undefined) chooseModel((await configs.load(workspace)).config, choices.model)
      if (choices.process !== undefined && kind === 'task')
        throw new LoomError('invalid_input', 'A task keeps the process that it began with. Start another.')
      const process = choices.process && (await processes.checked(choices.process, workspace))
      const session = await store.sessions.update(id, { ...choices, process })
      if (choices.title !== undefined) titles.forget(id)
      if (process) processes.changed()
      turns.update(session)
      hub.announce(session)
      return hub.withStatus(session)
    },

    async 'sessions.children'({ session_id: id, ...query }) {
      await store.sessions.get(id)
      const page = await store.sessions.children(id, query)
      return { ...page, items: page.items.map((session) => hub.withStatus(session)) }
    },

    'sessions.messages': ({ session_id: id, ...query }) => store.messages.page(id, query),
    async 'sessions.send'({ session_id: id, learn: _, ...typed }) {
      const send = (): Promise<void> =>
        sendResized(engine, { role: 'user', ...typed }, (message) => turns.send(id, message))
      // `mentions` comes with what was typed in a message box. A program keeps its own copy.
      await (typed.mentions && typed.text ? holdWhile(engine, id, typed.text, send) : send())
      return {}
    },
    'sessions.retry': ({ session_id: id }) => turns.resume(id).then(() => ({})),
    'sessions.compact': ({ session_id: id, focus }) => turns.resume(id, { focus }).then(() => ({})),
    'sessions.stop': ({ session_id: id }) => turns.stop(id).then(() => ({})),

    async 'sessions.approve'({ session_id, id, ...answer }) {
      approvePrompt(hub, turns, session_id, id, answer)
      return {}
    },

    async 'sessions.hold'({ session_id, id }) {
      turns.promptsOf(session_id).hold(id)
      return {}
    },

    async 'sessions.answer'({ session_id, id, answer }) {
      turns.promptsOf(session_id).answer(id, answer)
      return {}
    },
  }
}
