import { expect, onTestFinished } from 'vitest'
import type { Input } from '@shared/contract'
import type { LoomEvent } from '@shared/events'
import type { Notice } from '@shared/messages'
import type { PermissionMode } from '@shared/permissions'
import type { Approval, ApprovalAnswer } from '@shared/prompts'
import type { Step } from '../../../e2e/model-server'
import { openService, type Service, type ServiceOptions } from '../service'
import { createFixture, type Fixture, type FixtureOptions } from './fixture'
import { type EventOf, takeEvent } from './waiting'

/** Drives one session through the contract, as a client would. */
export class Driver {
  readonly events: LoomEvent[] = []
  readonly fixture: Fixture
  readonly service: Service
  readonly id: string
  private readonly taken = new Set<LoomEvent>()

  private constructor(fixture: Fixture, service: Service, id: string) {
    this.fixture = fixture
    this.service = service
    this.id = id
    service.subscribe((event) => this.events.push(event))
  }

  static async open(
    fixture: Fixture,
    options: { mode?: PermissionMode; id?: string } & Partial<
      Pick<ServiceOptions, 'audience' | 'interactive'>
    > = {},
  ): Promise<Driver> {
    const { interactive = true, audience } = options
    const service = await openService({ home: fixture.home, interactive, audience })
    onTestFinished(() => service.close())
    const create = { workspace: fixture.workspace, permission_mode: options.mode }
    return new Driver(fixture, service, options.id ?? (await service.call('sessions.create', create)).id)
  }

  async send(text: string): Promise<void> {
    await this.service.call('sessions.send', { session_id: this.id, text })
  }

  /** The first event of this type that has not been taken yet. */
  next<Type extends LoomEvent['type']>(type: Type): Promise<EventOf<Type>> {
    return takeEvent(this.events, this.taken, type)
  }

  /** Scripts one step for each list of calls, then a last word, and runs the turn to its end. */
  async turn(...steps: NonNullable<Step['calls']>[]): Promise<void> {
    await this.begin(...steps)
    expect(await this.next('turn_ended')).toMatchObject({ status: 'completed', error: undefined })
  }

  begin(...steps: NonNullable<Step['calls']>[]): Promise<void> {
    this.fixture.server.script(...steps.map((calls) => ({ calls })), { text: 'Done.' })
    return this.send('Go')
  }

  async approval(): Promise<Approval> {
    const { prompt } = await this.next('prompt')
    if (prompt.type !== 'approval') throw new Error('A question came instead of an approval')
    return prompt
  }

  async answer({ id }: Approval, answer: ApprovalAnswer): Promise<void> {
    await this.service.call('sessions.approve', { session_id: this.id, id, ...answer })
  }

  get prompts(): number {
    return this.events.filter(({ type }) => type === 'prompt').length
  }

  get notices(): Notice[] {
    return this.events.flatMap((event) =>
      event.type === 'message' && event.message.body.role === 'notice' ? [event.message.body] : [],
    )
  }

  /** The oldest first. */
  async audit() {
    return (await this.service.call('audit.list', { session_id: this.id })).items.reverse()
  }

  async rules() {
    return (await this.service.call('rules.list', { session_id: this.id })).items
  }

  stop() {
    return this.service.call('sessions.stop', { session_id: this.id })
  }

  view() {
    return this.service.call('sessions.get', { session_id: this.id })
  }

  async changes() {
    return (await this.service.call('changes.list', { session_id: this.id, limit: 1000 })).items
  }

  undo(request: Omit<Input<'changes.undo'>, 'session_id'> = {}) {
    return this.service.call('changes.undo', { session_id: this.id, ...request })
  }

  redo(request: Omit<Input<'changes.redo'>, 'session_id'> = {}) {
    return this.service.call('changes.redo', { session_id: this.id, ...request })
  }
}

export async function startLoom({ mode, ...options }: FixtureOptions & { mode?: PermissionMode } = {}) {
  const fixture = await createFixture(options)
  return { ...fixture, fixture, loom: await Driver.open(fixture, { mode }) }
}
