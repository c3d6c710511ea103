import { setImmediate as nextTurn } from 'node:timers/promises'
import type { historyOperations } from '@shared/history'
import type { Session } from '@shared/sessions'
import { readBranch, type Transcript } from '../../agent/transcript'
import { shuttingDown } from '../../errors'
import type { Engine } from '../engine'
import { workspaceFilter } from '../folders'
import { deleteSession } from '../history/delete'
import { exportSession } from '../history/export'
import { footingAt, userMessage } from '../history/footing'
import { forkSession } from '../history/fork'
import { requireConversation } from '../history/kinds'
import { timelineOf } from '../history/timeline'
import type { Turns } from '../turns/turns'
import type { Handlers } from './handlers'

type HistoryHandlers = Pick<Handlers, keyof typeof historyOperations>

export function historyHandlers(engine: Engine, turns: Turns): HistoryHandlers {
  const { store, hub } = engine

  async function moveHead({ sessionId: id, history }: Transcript, head: number | null): Promise<Session> {
    const footing = await footingAt(engine, id, await readBranch(store, id, head), history)
    const session = await store.branches.moveHead(id, footing)
    hub.emit(id, { type: 'rewound' })
    hub.announce(session)
    return session
  }

  async function completeIndex(): Promise<void> {
    while (await store.search.indexSome()) {
      await nextTurn()
      if (engine.closing.aborted) throw shuttingDown()
    }
  }

  return {
    async 'sessions.search'({ text, workspace, ...query }) {
      await completeIndex()
      const page = await store.search.find(text, query, await workspaceFilter(workspace))
      return { ...page, items: page.items.map((hit) => ({ ...hit, ...hub.withStatus(hit) })) }
    },

    'sessions.timeline': ({ session_id: id, ...query }) => timelineOf(engine, id, query),
    'sessions.branches': ({ session_id: id, ...query }) => store.branches.list(id, query),
    'sessions.export': (request) => exportSession(engine, request),

    async 'sessions.rewind'({ session_id: id, message }) {
      requireConversation(await store.sessions.get(id), 'rewound')
      return turns.whileIdle(id, 'rewind it', async (transcript) => {
        const { parent, body } = await userMessage(engine, id, message)
        await moveHead(transcript, parent)
        return body
      })
    },

    async 'sessions.switch_branch'({ session_id: id, head }) {
      requireConversation(await store.sessions.get(id), 'switched to another branch')
      return turns.whileIdle(id, 'switch branches', async (transcript) => {
        await store.branches.checkHead(id, head)
        return moveHead(transcript, head)
      })
    },

    async 'sessions.fork'({ session_id: id, message }) {
      requireConversation(await store.sessions.get(id), 'forked')
      await turns.recover()
      const session = await forkSession(engine, id, message)
      hub.announce(session)
      return session
    },

    'sessions.delete': async ({ session_id: id }) => ({
      freed_bytes: await deleteSession(engine, turns, id),
    }),
  }
}
