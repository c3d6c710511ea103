import type { Maker } from '@shared/changes'
import type { Notice } from '@shared/messages'
import { LoomError } from '../errors'
import type { Member } from '../store/family'
import type { Store } from '../store/store'

/** Says that a session's changelog has moved, by these calls. Its own model gets `notice` from the journal. */
export type Announce = (sessionId: string, callIds: string[], notice?: Notice) => Promise<void>

/** The sessions that write to one changelog, found by the ids of their calls. */
export class Family {
  readonly top: Member
  readonly members: readonly Member[]
  private readonly byPrefix: Map<string, Member>

  constructor(members: [Member, ...Member[]]) {
    this.top = members[0]
    this.members = members
    this.byPrefix = new Map(members.map((member) => [member.prefix, member]))
  }

  static async of(store: Store, sessionId: string): Promise<Family> {
    return new Family(await store.changes.family(sessionId))
  }

  member(id: string): Member {
    const member = this.members.find((each) => each.id === id)
    if (!member) throw new LoomError('internal', `Session ${id} is not below ${this.top.id}.`)
    return member
  }

  /** From the top down to the session that made the call. */
  lineOf(callId: string): Member[] {
    const prefixes = [...callId.matchAll(/\//g)].map(({ index }) => callId.slice(0, index + 1))
    return ['', ...prefixes].flatMap((prefix) => this.byPrefix.get(prefix) ?? [])
  }

  /** The sessions whose changes include those of any of these calls. */
  concernedBy(callIds: Iterable<string>): Member[] {
    return [...new Set([...new Set(callIds)].flatMap((callId) => this.lineOf(callId)))]
  }

  /** Who made a call, for a reader of the session with this prefix. */
  makerOf(callId: string, prefix = ''): Maker {
    const line = this.lineOf(callId)
    const subtask = line.findLast((member) => member.subtask !== null)?.subtask ?? undefined
    const made_by = line
      .filter((member) => member.prefix.length > prefix.length && member.kind !== 'task')
      .map(({ kind, title }, index) => (kind === 'agent' ? `${index ? 's' : 'S'}ub-agent: ${title}` : title))
      .join(', ')
    return { ...(subtask !== undefined && { subtask }), ...(made_by !== '' && { made_by }) }
  }
}
