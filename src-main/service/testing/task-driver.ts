import { onTestFinished } from 'vitest'
import type { Input } from '@shared/contract'
import type { LoomEvent, TurnResult } from '@shared/events'
import type { Prompt } from '@shared/prompts'
import { openService, type Service, type ServiceOptions } from '../service'
import { createFixture, type Fixture, type FixtureOptions } from './fixture'
import { scriptTask } from './task-script'
import { takeEvent } from './waiting'

type Request = Partial<Input<'tasks.create'>>

/** Drives one task through the contract, as a client would. */
export class TaskDriver {
  readonly events: LoomEvent[] = []
  readonly service: Service
  id = ''
  private readonly taken = new Set<LoomEvent>()

  private constructor(service: Service) {
    this.service = service
    service.subscribe((event) => this.events.push(event))
  }

  /** Each is a Loom of its own on the fixture's home. */
  static async open(
    { home }: Fixture,
    interactive = false,
    id = '',
    audience?: ServiceOptions['audience'],
  ): Promise<TaskDriver> {
    const service = await openService({ home, interactive, audience })
    onTestFinished(() => service.close())
    return Object.assign(new TaskDriver(service), { id })
  }

  get ref(): { task_id: string } {
    return { task_id: this.id }
  }

  view() {
    return this.service.call('tasks.get', this.ref)
  }

  async log() {
    return (await this.service.call('tasks.log', { ...this.ref, limit: 1000 })).items
  }

  /** Waits for the end of the run. */
  async ended() {
    const result = (await this.next('turn_ended')) as TurnResult
    return { ...(await this.view()), result }
  }

  async prompt(): Promise<Prompt> {
    return ((await this.next('prompt')) as { prompt: Prompt }).prompt
  }

  async answer({ id }: Prompt, answer: Omit<Input<'tasks.approve'>, 'id' | 'task_id'>): Promise<void> {
    await this.service.call('tasks.approve', { ...this.ref, id, ...answer })
  }

  private next(type: LoomEvent['type']): Promise<unknown> {
    return takeEvent(this.events, this.taken, type, this.id)
  }
}

export interface TaskOptions extends FixtureOptions {
  /** Whether a person is there. */
  interactive?: boolean
  audience?: ServiceOptions['audience']
  request?: Request
}

/** Starts a task, in auto mode unless the request says otherwise. `sent.of('a')` gives subtask a's requests. */
export async function startTask(
  script: Parameters<typeof scriptTask>[1],
  { interactive, audience, request, ...options }: TaskOptions = {},
) {
  const fixture = await createFixture(options)
  const sent = scriptTask(fixture.server, script)
  const task = await TaskDriver.open(fixture, interactive, '', audience)
  const { workspace } = fixture
  const create = { goal: 'Reach the goal.', workspace, permission_mode: 'auto', ...request } as const
  task.id = (await task.service.call('tasks.create', create)).id
  return { ...fixture, fixture, task, sent }
}
