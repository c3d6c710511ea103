import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { oneAtATime } from '../one-at-a-time'
import { LoomError } from '../errors'
import { hideKeysIn } from '../known-keys'
import { type Channel, workerChannel } from '../worker-channel'
import type { Queries, StoreRequest } from './backend'

const RETRY_DELAYS_MS = [50, 200, 800]
/** A query keeps nothing, and by default V8 would let ever more garbage pile up in a long run. */
const THREAD_LIMITS = { maxYoungGenerationSizeMb: 6 }

/** What users, models and commands wrote is stored through these. The others hold paths and hashes. */
const HOLDS_TEXT = new Set<keyof Queries>([
  'messages',
  'drafts',
  'sessions',
  'calls',
  'watches',
  'rules',
  'tasks',
  'memories',
  'lessons',
])

type Asynchronous<Group> = {
  [Name in keyof Group]: Group[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Result>
    : never
}

/** Each call is one transaction. Calls are answered in the order in which they were made. */
export type Store = { [Group in keyof Queries]: Asynchronous<Queries[Group]> } & { close(): Promise<void> }

/** With `workerFile`, the built worker.ts, SQLite runs in a thread of its own. */
export async function openStore(home: string, workerFile?: string): Promise<Store> {
  const channel = workerFile
    ? workerChannel<StoreRequest>(workerFile, home, 'store', { resourceLimits: THREAD_LIMITS })
    : await inlineChannel(home)
  const queue = randomUUID()

  function send(request: StoreRequest): Promise<unknown> {
    return oneAtATime(queue, () => sendPatiently(channel, request))
  }

  function group<Name extends keyof Queries>(name: Name): Asynchronous<Queries[Name]> {
    const methodNamed =
      (method: string) =>
      (...args: unknown[]): Promise<unknown> =>
        send({ type: 'query', group: name, method, args: HOLDS_TEXT.has(name) ? hideKeysIn(args) : args })
    return new Proxy({} as Asynchronous<Queries[Name]>, { get: (_, method) => methodNamed(String(method)) })
  }

  try {
    await send({ type: 'open' })
  } catch (error) {
    await channel.dispose()
    throw error
  }
  return {
    workspaces: group('workspaces'),
    sessions: group('sessions'),
    leases: group('leases'),
    messages: group('messages'),
    drafts: group('drafts'),
    branches: group('branches'),
    search: group('search'),
    erase: group('erase'),
    calls: group('calls'),
    changes: group('changes'),
    journal: group('journal'),
    watches: group('watches'),
    rules: group('rules'),
    trust: group('trust'),
    audit: group('audit'),
    tasks: group('tasks'),
    processes: group('processes'),
    memories: group('memories'),
    lessons: group('lessons'),
    webhooks: group('webhooks'),
    switches: group('switches'),
    locks: group('locks'),
    close: () => send({ type: 'close' }).then(() => channel.dispose()),
  }
}

async function inlineChannel(home: string): Promise<Channel<StoreRequest>> {
  const { Backend } = await import('./backend')
  const backend = new Backend(home)
  return { send: async (request) => backend.handle(request), dispose: () => Promise.resolve() }
}

async function sendPatiently(channel: Channel<StoreRequest>, request: StoreRequest): Promise<unknown> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await channel.send(request)
    } catch (error) {
      if (!(error instanceof LoomError && error.retryable)) throw error
      await sleep(delay)
    }
  }
  return channel.send(request)
}
