import type { PermissionMode } from '@shared/permissions'
import type { ActiveProcess } from '@shared/processes'
import type { Session } from '@shared/sessions'
import type { Thinking } from '@shared/settings'
import { LoomError } from '../../errors'
import { noSuchModel } from '../../service/model-access'
import type { Service } from '../../service/service'
import { findSession } from '../with-session'

export interface Choices {
  model?: string
  permission_mode?: PermissionMode
  /** Null leaves it to the model. */
  thinking?: Thinking | null
  /** In place of the folder's, for each session of this terminal. */
  process?: string
}

/** The terminal's one session. A new one is stored only with its first message. */
export class Conversation {
  id: string | undefined
  readonly workspace: string
  choices: Choices
  readonly service: Service

  private constructor(service: Service, workspace: string, choices: Choices, id?: string) {
    this.service = service
    this.workspace = workspace
    this.choices = choices
    this.id = id
  }

  static begin(service: Service, workspace: string, choices: Choices): Conversation {
    return new Conversation(service, workspace, choices)
  }

  static async resume(service: Service, id: string, workspace: string | undefined): Promise<Conversation> {
    const session = requireFree(await findSession(service, id, workspace))
    const { model, permission_mode, thinking } = session
    return new Conversation(service, session.workspace, { model, permission_mode, thinking }, id)
  }

  async choose({ model, permission_mode, thinking, process }: Choices): Promise<void> {
    if (model !== undefined) {
      const names = (await this.service.call('settings.get', { workspace: this.workspace })).models.map(
        ({ name }) => name,
      )
      if (!names.includes(model)) throw noSuchModel(model, names)
    }
    const { service, workspace, id: session_id } = this
    if (session_id)
      await service.call('sessions.update', { session_id, model, permission_mode, thinking, process })
    else if (process !== undefined) await service.call('processes.active', { workspace, process })
    this.choices = {
      model: model ?? this.choices.model,
      permission_mode: permission_mode ?? this.choices.permission_mode,
      thinking: thinking === undefined ? this.choices.thinking : thinking,
      process: process ?? this.choices.process,
    }
  }

  /** Goes on in another session of the folder, or without an id in a new one. */
  async switchTo(id?: string): Promise<void> {
    if (id !== undefined) {
      const session = requireFree(await findSession(this.service, id, undefined))
      if (session.workspace !== this.workspace || session.kind !== 'conversation')
        throw new LoomError(
          'invalid_input',
          `${id} is no conversation of this folder. "loom sessions -w ." lists them.`,
        )
      const { process } = this.choices
      if (process !== undefined) await this.service.call('sessions.update', { session_id: id, process })
      const { model, permission_mode, thinking } = session
      this.choices = { model, permission_mode, thinking, process }
    }
    this.id = id
  }

  activeProcess(): Promise<ActiveProcess> {
    const { workspace, id: session_id, choices } = this
    return this.service.call(
      'processes.active',
      session_id ? { workspace, session_id } : { workspace, process: choices.process },
    )
  }

  /** For the whole folder, and so in place of this terminal's own choice. */
  async useProcess(process: string): Promise<ActiveProcess> {
    const active = await this.service.call('processes.use', { workspace: this.workspace, process })
    this.choices = { ...this.choices, process: undefined }
    return active
  }

  /** With `learn` false, no lesson is taken from the text. */
  async send(text: string, learn?: boolean): Promise<void> {
    // A process that stops the turn would leave an empty session.
    if (!this.id) requireUsable(await this.activeProcess())
    const choices = { ...this.choices, thinking: this.choices.thinking ?? undefined }
    this.id ??= (await this.service.call('sessions.create', { workspace: this.workspace, ...choices })).id
    await this.service.call('sessions.send', { session_id: this.id, text, learn })
  }

  /** Runs like a turn. */
  async compact(focus: string): Promise<void> {
    if (!this.id)
      throw new LoomError(
        'invalid_input',
        'A new session has nothing to compact. For an earlier one, use --resume ID.',
      )
    await this.service.call('sessions.compact', { session_id: this.id, focus: focus || undefined })
  }

  async stop(): Promise<void> {
    if (this.id) await this.service.call('sessions.stop', { session_id: this.id })
  }
}

export function requireUsable(active: ActiveProcess): ActiveProcess {
  if (active.problem !== null) throw new LoomError('bad_config', active.problem)
  return active
}

function requireFree(session: Session): Session {
  if (session.status !== 'elsewhere') return session
  throw new LoomError(
    'busy',
    `Another Loom is working in session ${session.id}. Wait for it, or stop it there.`,
  )
}
