import { randomBytes } from 'node:crypto'
import type { Usage } from '@shared/messages'
import type { Page, PageQuery } from '@shared/page'
import type { PermissionMode } from '@shared/permissions'
import type { ContextUse, Session, SessionKind, Unread } from '@shared/sessions'
import type { Thinking } from '@shared/settings'
import type { Todo } from '@shared/todos'
import { LoomError } from '../errors'
import { flatten } from '../workspace/lines'
import { type Database, fromJson } from './database'
import type { Ledger } from './ledger'
import type { Owners } from './owners'
import { readCursor, toPage } from './paging'

export interface Briefing {
  /** Fixed at the session's first turn. */
  system: string
  /** The date and the instructions that the model heard last. Null where it may have missed them. */
  date: string | null
  instructions: string | null
  /** The same for the user's own instructions, and for the list of skills. Missing where it has heard of none. */
  personal?: string | null
  skills?: string | null
  /** The context that those were fitted to. It stays, so that a switch of model is no change to them. */
  window?: number
  /** Why files are not used, a line each, as the user heard it last. */
  problem?: string
  /** The name of the process that the last turn began with. */
  process?: string
}

export interface SessionChoices {
  model: string
  permission_mode: PermissionMode
  thinking?: Thinking | null
  /** Named for this session alone. */
  process?: string
}

/** What sets a session apart from a conversation. */
export interface Origin {
  id?: string
  kind: SessionKind
  title: string
  parent?: Session['parent']
  ledger?: Ledger
}

type SessionRow = Omit<Session, 'status' | 'usage' | 'context' | 'parent' | 'unread'> &
  Usage & { unread: number } & Record<
    'owner' | 'context' | 'parent_id' | 'parent_call' | 'subtask',
    string | null
  >

const COLUMNS = `id, workspace, title, model, permission_mode, thinking, turns, created_at, updated_at, owner,
  unread, kind, parent_id, parent_call, subtask, cost, context, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens`

/** By the number in the column. */
const UNREAD: (Unread | null)[] = [null, 'completed', 'failed']
const MOST_UNREAD = 200

export function noSuchSession(id: string): LoomError {
  return new LoomError('not_found', `There is no session "${id}". "loom sessions" lists them.`)
}

export function newSessionId(): string {
  return randomBytes(6).toString('hex')
}

export function cursorAfter({ updated_at, id }: Session): string {
  return `${updated_at}:${id}`
}

export class SessionQueries {
  private readonly db: Database
  private readonly owners: Owners

  constructor(db: Database, owners: Owners) {
    this.db = db
    this.owners = owners
  }

  create(workspace: string, choices: SessionChoices, id = newSessionId()): Session {
    this.db.run(
      `INSERT INTO sessions (id, workspace, model, permission_mode, thinking, process, created_at, updated_at)
       VALUES (:id, :workspace, :model, :permission_mode, :thinking, :process, :now, :now)`,
      {
        id,
        workspace,
        ...choices,
        thinking: choices.thinking ?? null,
        process: choices.process ?? null,
        now: Date.now(),
      },
    )
    return this.get(id)
  }

  createChild(workspace: string, choices: SessionChoices, origin: Origin): Session {
    const { kind, title, parent, ledger } = origin
    return this.db.transaction(() => {
      const { id } = this.create(workspace, choices, origin.id)
      this.db.run(
        `UPDATE sessions SET kind = :kind, title = :title, parent_id = :parent, parent_call = :call,
           subtask = :subtask, ledger = :ledger WHERE id = :id`,
        {
          id,
          kind,
          title,
          parent: parent?.id ?? null,
          call: parent?.call_id ?? null,
          subtask: parent?.subtask ?? null,
          ledger: ledger ? JSON.stringify(ledger) : null,
        },
      )
      return this.get(id)
    })
  }

  /** Undefined for a session at the top, which keeps its own changes. */
  ledger(id: string): Ledger | undefined {
    const [json] = this.db.column<string | null>('SELECT ledger FROM sessions WHERE id = :id', { id })
    return json ? fromJson<Ledger>(json) : undefined
  }

  children(id: string, { limit, cursor }: PageQuery): Page<Session> {
    const rows = this.db.all<SessionRow & { place: number }>(
      `SELECT rowid AS place, ${COLUMNS} FROM sessions
       WHERE parent_id = :id AND rowid > :at ORDER BY rowid LIMIT :limit + 1`,
      { id, at: readCursor(cursor, 0).at, limit },
    )
    const page = toPage(rows, limit, ({ place }) => String(place))
    return { ...page, items: page.items.map(({ place: _, ...row }) => this.toSession(row)) }
  }

  get(id: string): Session {
    const row = this.db.get<SessionRow>(`SELECT ${COLUMNS} FROM sessions WHERE id = :id`, { id })
    if (!row) throw noSuchSession(id)
    return this.toSession(row)
  }

  exists(id: string): boolean {
    return this.db.get('SELECT 1 FROM sessions WHERE id = :id', { id }) !== undefined
  }

  list({ limit, cursor }: PageQuery, workspace?: string): Page<Session> {
    const rows = this.db.all<SessionRow>(
      `SELECT ${COLUMNS} FROM sessions
       WHERE ${workspace === undefined ? '' : 'workspace = :workspace AND'} (updated_at, id) < (:at, :key)
         AND kind = 'conversation'
       ORDER BY updated_at DESC, id DESC LIMIT :limit + 1`,
      { ...readCursor(cursor, Number.MAX_SAFE_INTEGER), workspace: workspace ?? null, limit },
    )
    const sessions = rows.map((row) => this.toSession(row))
    return toPage(sessions, limit, cursorAfter)
  }

  /** The conversations and tasks that are unread or among `ids`, the newest first. */
  unreadOr(ids: string[]): Session[] {
    const rows = this.db.all<SessionRow>(
      `SELECT ${COLUMNS} FROM sessions WHERE id IN (
         SELECT value FROM json_each(:ids) UNION ALL
         SELECT * FROM (SELECT id FROM sessions WHERE unread <> 0 ORDER BY updated_at DESC LIMIT ${MOST_UNREAD})
       ) AND +kind IN ('conversation', 'task') ORDER BY created_at DESC, id`,
      { ids: JSON.stringify(ids) },
    )
    return rows.map((row) => this.toSession(row))
  }

  /** Only conversations and tasks are listed, so no other kind is ever unread. */
  setUnread(id: string, unread: Unread | null): Session {
    this.db.run(`UPDATE sessions SET unread = :unread WHERE id = :id AND kind IN ('conversation', 'task')`, {
      id,
      unread: UNREAD.indexOf(unread),
    })
    return this.get(id)
  }

  /** It does nothing where the title is no longer `before`, as after a renaming in any process. */
  retitle(id: string, before: string, title: string): Session {
    this.db.run('UPDATE sessions SET title = :title WHERE id = :id AND title = :before', {
      id,
      before,
      title,
    })
    return this.get(id)
  }

  update(id: string, choices: Partial<SessionChoices & { title: string }>): Session {
    const title = choices.title === undefined ? null : flatten(choices.title)
    if (title === '') throw new LoomError('invalid_input', 'title: It needs a visible character.')
    this.db.run(
      `UPDATE sessions SET model = coalesce(:model, model), permission_mode = coalesce(:mode, permission_mode),
         title = coalesce(:title, title), thinking = iif(:setsThinking, :thinking, thinking),
         process = coalesce(:process, process), context = iif(:model <> model, NULL, context)
       WHERE id = :id`,
      {
        id,
        title,
        model: choices.model ?? null,
        mode: choices.permission_mode ?? null,
        process: choices.process ?? null,
        setsThinking: Number(choices.thinking !== undefined),
        thinking: choices.thinking ?? null,
      },
    )
    return this.get(id)
  }

  saveContext(id: string, context: ContextUse): Session {
    this.db.runUnflushed('UPDATE sessions SET context = :json WHERE id = :id', {
      id,
      json: JSON.stringify(context),
    })
    return this.get(id)
  }

  briefing(id: string): Briefing | undefined {
    const row = this.db.get<{ briefing: string | null }>('SELECT briefing FROM sessions WHERE id = :id', {
      id,
    })
    return row?.briefing ? fromJson<Briefing>(row.briefing) : undefined
  }

  saveBriefing(id: string, briefing: Briefing): void {
    this.db.run('UPDATE sessions SET briefing = :json WHERE id = :id', { id, json: JSON.stringify(briefing) })
  }

  todos(id: string): Todo[] {
    const row = this.db.get<{ todos: string }>('SELECT todos FROM sessions WHERE id = :id', { id })
    return row ? fromJson<Todo[]>(row.todos) : []
  }

  saveTodos(id: string, todos: Todo[]): void {
    this.db.run('UPDATE sessions SET todos = :json WHERE id = :id', { id, json: JSON.stringify(todos) })
  }

  /** Whether this process's own turn runs or waits is known only to the service, which fills that in. */
  private toSession(row: SessionRow): Session {
    const { owner, parent_id, parent_call, subtask, ...counted } = row
    const { input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, ...rest } = counted
    const elsewhere = owner !== null && owner !== this.owners.self && this.owners.isAlive(owner)
    return {
      ...rest,
      parent: parent_id === null ? null : { id: parent_id, call_id: parent_call, subtask },
      context: row.context === null ? null : fromJson<ContextUse>(row.context),
      status: elsewhere ? 'elsewhere' : 'idle',
      unread: UNREAD[row.unread] ?? null,
      usage: { input_tokens, output_tokens, cache_read_tokens, cache_write_tokens },
    }
  }
}
