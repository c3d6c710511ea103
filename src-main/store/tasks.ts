import type { Notice, UserBody } from '@shared/messages'
import type { Page, PageQuery } from '@shared/page'
import { isUnderWay, type Subtask, type Task, type TaskEvent, type TaskFile } from '@shared/tasks'
import { UNVERIFIED_OUTCOMES } from '@shared/verification'
import { LoomError } from '../errors'
import type { StoredStep } from './changes'
import { type Database, fromJson } from './database'
import { type Ledger, UNDER_PREFIX } from './ledger'
import type { MessageQueries } from './messages'
import type { Owners } from './owners'
import { readCursor, toPage } from './paging'
import type { ReadProcess } from './processes'
import type { Origin, SessionChoices, SessionQueries } from './sessions'
import type { WebhookQueries } from './webhooks'

const CUT_OFF = 'Loom was closed while this task ran. Everything shown as done is kept.'

export interface TaskState extends Pick<Task, 'status' | 'phase' | 'grants' | 'spent' | 'budget' | 'reason'> {
  review_plan: boolean
  /** It asks before it replaces deliverables. */
  confirm_replace?: boolean
  /** The deliverables that were there before it planned. Set once it has asked or warned about them. */
  earlier_deliverables?: string[]
  /** The check command, where the task was given its own. */
  check?: string
  replans: number
  /** How many of the user's later messages some model has heard. */
  heard: number
}

export interface NewTask {
  workspace: string
  choices: SessionChoices
  origin: Origin
  /** The goal, and what hooks have added. */
  opening: [UserBody, ...Notice[]]
  state: TaskState
  process?: ReadProcess
  callbackUrl?: string
}

export type NewEvent = Omit<TaskEvent, 'seq' | 'at'>

export interface TaskUpdate {
  state: TaskState
  /** Each replaces the one with its id. */
  subtasks?: Subtask[]
  /** The whole plan, in its order. */
  plan?: Subtask[]
  event?: NewEvent
}

/** `earlier` and `later` are subtasks. */
export type Overwrite = Record<'path' | 'earlier' | 'later', string>

interface TaskRow {
  goal: string
  state: string
  paused: number
  process: string | null
  owner: string | null
  completed: number
  unverified: number
  total: number
}

export class TaskQueries {
  private readonly db: Database
  private readonly owners: Owners
  private readonly sessions: SessionQueries
  private readonly messages: MessageQueries
  private readonly webhooks: WebhookQueries

  constructor(
    db: Database,
    owners: Owners,
    sessions: SessionQueries,
    messages: MessageQueries,
    webhooks: WebhookQueries,
  ) {
    this.db = db
    this.owners = owners
    this.sessions = sessions
    this.messages = messages
    this.webhooks = webhooks
  }

  /** It is leased to this process from the start, or it would look interrupted. */
  create({
    workspace,
    choices,
    origin,
    opening: [goal, ...notices],
    state,
    process,
    callbackUrl,
  }: NewTask): void {
    this.db.transaction(() => {
      const { id } = this.sessions.createChild(workspace, choices, origin)
      this.db.run(
        'INSERT INTO tasks (session_id, goal, state, process, callback_url) VALUES (:id, :goal, :state, :process, :url)',
        {
          id,
          goal: goal.text,
          state: JSON.stringify(state),
          process: process ? JSON.stringify(process) : null,
          url: callbackUrl ?? null,
        },
      )
      this.db.run('UPDATE sessions SET owner = :owner WHERE id = :id', { id, owner: this.owners.claim() })
      this.messages.append(id, goal, { opensTurn: true })
      for (const notice of notices) this.messages.append(id, notice)
    })
  }

  /** A task whose process is gone is interrupted, whatever it last wrote. */
  get(id: string): Task {
    const { goal, state, paused, owner, process, ...progress } = this.row(id)
    const { status, phase, grants, spent, budget, reason } = fromJson<TaskState>(state)
    const session = this.sessions.get(id)
    const { workspace, model, permission_mode, usage, cost, created_at, updated_at } = session
    const isCutOff = isUnderWay(status) && (owner === null || !this.owners.isAlive(owner))
    return {
      ...{ id, goal, workspace, phase, process, model, permission_mode, grants, spent, budget, usage, cost },
      status: isCutOff ? 'interrupted' : status === 'running' && paused ? 'paused' : status,
      reason: isCutOff ? CUT_OFF : reason,
      paused: paused === 1 && isUnderWay(status) && !isCutOff,
      elsewhere: session.status === 'elsewhere',
      conversation_id: session.parent?.id ?? null,
      progress,
      created_at,
      updated_at,
    }
  }

  list({ limit, cursor }: PageQuery, workspace?: string): Page<Task> {
    const ids = this.db.column<string>(
      `SELECT id FROM tasks JOIN sessions ON id = session_id
       WHERE workspace = coalesce(:workspace, workspace) AND (created_at, id) < (:at, :key)
       ORDER BY created_at DESC, id DESC LIMIT :limit + 1`,
      { ...readCursor(cursor, Number.MAX_SAFE_INTEGER), workspace: workspace ?? null, limit },
    )
    const tasks = ids.map((id) => this.get(id))
    return toPage(tasks, limit, ({ created_at, id }) => `${created_at}:${id}`)
  }

  load(id: string): { task: Task; state: TaskState; subtasks: Subtask[] } {
    const sql = 'SELECT state FROM subtasks WHERE session_id = :id ORDER BY position'
    return this.db.reading(() => ({
      task: this.get(id),
      state: fromJson<TaskState>(this.row(id).state),
      subtasks: this.db.column<string>(sql, { id }).map((json) => fromJson<Subtask>(json)),
    }))
  }

  /** The state and the event that tells of it commit together. */
  save(id: string, { state, subtasks = [], plan, event }: TaskUpdate): { task: Task; event?: TaskEvent } {
    const at = Date.now()
    return this.db.transaction(() => {
      this.db.run('UPDATE tasks SET state = :json WHERE session_id = :id', {
        id,
        json: JSON.stringify(state),
      })
      this.db.run('UPDATE sessions SET updated_at = :at WHERE id = :id', { id, at })
      if (plan) this.db.run('DELETE FROM subtasks WHERE session_id = :id', { id })
      for (const [position, subtask] of (plan ?? subtasks).entries()) {
        this.db.run(
          `INSERT INTO subtasks VALUES (:id, :subtask, :position, :status, :json)
           ON CONFLICT DO UPDATE SET status = :status, state = :json`,
          { id, subtask: subtask.id, position, status: subtask.status, json: JSON.stringify(subtask) },
        )
      }
      if (!event) return { task: this.get(id) }
      const sql = 'INSERT INTO task_events (session_id, at, event) VALUES (:id, :at, :json)'
      const seq = this.db.run(sql, { id, at, json: JSON.stringify(event) })
      const saved = { task: this.get(id), event: { seq, at, ...event } }
      this.webhooks.add(saved.task, saved.event)
      return saved
    })
  }

  /** Stores the end of each task that was killed and has a callback, since a program waits to hear of it. */
  endCutOff(): void {
    const underWay = `SELECT session_id FROM tasks
      WHERE callback_url IS NOT NULL AND state ->> '$.status' IN ('running', 'waiting')`
    if (this.db.get(underWay) === undefined) return
    this.db.transaction(() => {
      for (const id of this.db.column<string>(underWay)) {
        const { task, state } = this.load(id)
        if (isUnderWay(task.status)) continue
        const event = { type: 'ended', subtask: null, text: `The task was interrupted. ${CUT_OFF}` } as const
        this.save(id, { state: { ...state, status: 'interrupted', reason: CUT_OFF }, event })
      }
    })
  }

  log(id: string, { limit, cursor }: PageQuery): Page<TaskEvent> {
    this.row(id)
    const rows = this.db.all<{ seq: number; at: number; event: string }>(
      'SELECT seq, at, event FROM task_events WHERE session_id = :id AND seq > :after ORDER BY seq LIMIT :limit + 1',
      { id, after: readCursor(cursor, 0).at, limit },
    )
    const events = rows.map(({ event, ...row }) => ({ ...row, ...fromJson<NewEvent>(event) }))
    return toPage(events, limit, ({ seq }) => String(seq))
  }

  isPaused(id: string): boolean {
    return this.db.get('SELECT 1 FROM tasks WHERE session_id = :id AND paused', { id }) !== undefined
  }

  setPaused(id: string, paused: boolean): void {
    this.db.run('UPDATE tasks SET paused = :paused WHERE session_id = :id', { id, paused: Number(paused) })
  }

  /**
   * What the changes of a ledger come to, for each path that is no folder. Undone ones do not count. One that is in
   * doubt between overlapping commands counts for each, so that none of them goes unchecked.
   */
  files({ session_id, prefix }: Ledger): TaskFile[] {
    const rows = this.db.all<{ path: string; step: string }>(
      `SELECT path, step FROM changes
       WHERE session_id = :session_id AND undone_by IS NULL AND (${UNDER_PREFIX} OR EXISTS (
         SELECT 1 FROM (SELECT value ->> 'call_id' AS call_id FROM json_each(step, '$.rivals')) WHERE ${UNDER_PREFIX}))
       ORDER BY id`,
      { session_id, prefix },
    )
    const net = new Map<string, StoredStep>()
    for (const { path, step } of rows) {
      const { before, after } = fromJson<StoredStep>(step)
      net.set(path, { before: net.get(path)?.before ?? before, after })
    }
    return [...net].flatMap(([path, { before, after }]): TaskFile[] => {
      const [was, is] = [before, after].map(({ type }) => type === 'file' || type === 'symlink')
      return was || is ? [{ path, kind: !was ? 'create' : is ? 'modify' : 'delete' }] : []
    })
  }

  /** The subtasks that made changes, of which none stands. */
  undone({ session_id, prefix }: Ledger): string[] {
    const sql = `
      WITH own AS (
        SELECT substr(call_id, length(:prefix) + 1) AS path, undone_by FROM changes
        WHERE session_id = :session_id AND ${UNDER_PREFIX}
      )
      SELECT substr(path, 1, instr(path, '/') - 1) AS subtask FROM own
      GROUP BY subtask HAVING subtask <> '' AND count(undone_by) = count(*)`
    return this.db.column<string>(sql, { session_id, prefix }).map(decodeURIComponent)
  }

  /** Where a subtask wrote a whole file in the place of what another had changed last. */
  overwrites({ session_id, prefix }: Ledger): Overwrite[] {
    const sql = `
      WITH own AS (
        SELECT id, path, tool, substr(call_id, length(:prefix) + 1) AS place FROM changes
        WHERE session_id = :session_id AND ${UNDER_PREFIX} AND undone_by IS NULL
      ), named AS (SELECT id, path, tool, substr(place, 1, instr(place, '/') - 1) AS later FROM own),
      paired AS (SELECT *, lag(later) OVER (PARTITION BY path ORDER BY id) AS earlier FROM named)
      SELECT DISTINCT path, earlier, later FROM paired
      WHERE tool IN ('write_file', 'document_write') AND earlier <> later`
    return this.db.all<Overwrite>(sql, { session_id, prefix }).map(({ path, earlier, later }) => ({
      path,
      earlier: decodeURIComponent(earlier),
      later: decodeURIComponent(later),
    }))
  }

  private row(id: string): TaskRow {
    const row = this.db.get<TaskRow>(
      `SELECT goal, state, paused, owner, tasks.process ->> '$.definition.name' AS process,
         (SELECT count(*) FROM subtasks WHERE session_id = :id AND status = 'completed') AS completed,
         (SELECT count(*) FROM subtasks WHERE session_id = :id AND status = 'completed'
            AND subtasks.state ->> '$.attempts[#-1].verification.outcome'
              IN (SELECT value FROM json_each(:unverified))) AS unverified,
         (SELECT count(*) FROM subtasks WHERE session_id = :id AND status <> 'replaced') AS total
       FROM tasks JOIN sessions ON id = session_id WHERE id = :id`,
      { id, unverified: JSON.stringify(UNVERIFIED_OUTCOMES) },
    )
    if (!row) throw new LoomError('not_found', `There is no task "${id}". "loom status" lists them.`)
    return row
  }
}
