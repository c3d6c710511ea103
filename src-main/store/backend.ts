import { join } from 'node:path'
import { LoomError } from '../errors'
import { AuditQueries } from './audit'
import { BranchQueries } from './branches'
import { CallQueries } from './calls'
import { ChangeQueries } from './changes'
import { Database, databaseFile } from './database'
import { DraftQueries } from './drafts'
import { EraseQueries } from './erase'
import { explainFailure } from './failures'
import { JournalQueries } from './journal'
import { LeaseQueries } from './leases'
import { LessonQueries } from './lessons'
import { McpSwitchQueries } from './mcp-switches'
import { MemoryQueries } from './memories'
import { ProcessQueries } from './processes'
import { MessageQueries } from './messages'
import { Owners } from './owners'
import { RuleQueries } from './rules'
import { SearchQueries } from './search/search'
import { SessionQueries } from './sessions'
import { TaskQueries } from './tasks'
import { TrustQueries } from './trust'
import { WatchQueries } from './watches'
import { WebhookQueries } from './webhooks'
import { WorkspaceLocks } from './workspace-locks'
import { WorkspaceQueries } from './workspaces'

export interface Queries {
  workspaces: WorkspaceQueries
  sessions: SessionQueries
  leases: LeaseQueries
  messages: MessageQueries
  drafts: DraftQueries
  branches: BranchQueries
  search: SearchQueries
  erase: EraseQueries
  calls: CallQueries
  changes: ChangeQueries
  journal: JournalQueries
  watches: WatchQueries
  rules: RuleQueries
  trust: TrustQueries
  audit: AuditQueries
  tasks: TaskQueries
  processes: ProcessQueries
  memories: MemoryQueries
  lessons: LessonQueries
  webhooks: WebhookQueries
  switches: McpSwitchQueries
  locks: WorkspaceLocks
}

export type StoreRequest =
  | { type: 'open' }
  | { type: 'close' }
  | { type: 'query'; group: keyof Queries; method: string; args: unknown[] }

/** The synchronous side of the store. It runs in a worker thread in the desktop app, and in line elsewhere. */
export class Backend {
  private readonly file: string
  private readonly owners: Owners
  private readonly locks: WorkspaceLocks
  private opened: { db: Database; queries: Queries } | undefined

  constructor(home: string) {
    this.file = databaseFile(home)
    this.owners = new Owners(join(home, 'locks'))
    this.locks = new WorkspaceLocks(join(home, 'locks'))
  }

  handle(request: StoreRequest): unknown {
    try {
      if (request.type === 'open') return this.open()
      if (request.type === 'close') return this.close()
      if (!this.opened) throw new LoomError('internal', 'Loom is shutting down.')
      const group = this.opened.queries[request.group]
      const method = Reflect.get(group, request.method) as (...args: unknown[]) => unknown
      return method.apply(group, request.args)
    } catch (error) {
      throw this.opened ? this.opened.db.explain(error) : explainFailure(this.file, error)
    }
  }

  private open(): void {
    const db = new Database(this.file)
    const messages = new MessageQueries(db)
    const sessions = new SessionQueries(db, this.owners)
    const branches = new BranchQueries(db, sessions, messages)
    const webhooks = new WebhookQueries(db, this.owners)
    const queries: Queries = {
      workspaces: new WorkspaceQueries(db),
      sessions,
      leases: new LeaseQueries(db, this.owners),
      messages,
      drafts: new DraftQueries(db, this.owners),
      branches,
      search: new SearchQueries(db, sessions, messages, branches),
      erase: new EraseQueries(db, this.owners),
      calls: new CallQueries(db),
      changes: new ChangeQueries(db),
      journal: new JournalQueries(db, this.owners, messages),
      watches: new WatchQueries(db, this.owners),
      rules: new RuleQueries(db),
      trust: new TrustQueries(db),
      audit: new AuditQueries(db),
      tasks: new TaskQueries(db, this.owners, sessions, messages, webhooks),
      processes: new ProcessQueries(db),
      memories: new MemoryQueries(db),
      lessons: new LessonQueries(db),
      webhooks,
      switches: new McpSwitchQueries(db),
      locks: this.locks,
    }
    this.opened = { db, queries }
  }

  private close(): void {
    this.opened?.db.close()
    this.opened = undefined
    this.locks.unlockAll()
    this.owners.close()
  }
}
