import { existsSync } from 'node:fs'
import { NO_PROCESS } from '@shared/process-command'
import { isProcessPath, ProcessDefinition } from '@shared/process-definition'
import type { ActiveProcess } from '@shared/processes'
import type { Session } from '@shared/sessions'
import { LoomError, toLoomError } from '../../errors'
import type { Package } from '../../processes/bundled/bundled-tool'
import type { Places } from '../../processes/catalog'
import type { CatalogEntry } from '../../processes/entries'
import { dropKept, keepPackage, keptFolderOf } from '../../processes/keep'
import type { ProcessRuntime } from '../../processes/runtime'
import type { ReadProcess } from '../../store/processes'
import type { WorkspaceConfig } from '../configs'
import type { Engine } from '../engine'
import { keyVariables } from '../model-access'

const CHOSEN_BY = {
  session: 'It was chosen for this session.',
  workspace: 'It is the active process in this folder.',
  default: 'It is process.default in the config.',
}
const WAY_OUT =
  'Mend it, choose another with /process use, or go on without one: /process off, or --process off.'

export interface Choice {
  process: string
  chosen_by: NonNullable<ActiveProcess['chosen_by']>
}

export type FollowedProcess = () => Promise<ProcessRuntime | undefined>

type Parts = Pick<Engine, 'home' | 'store' | 'configs' | 'closing'>

/** Most work has no process, so the format and the built-in ones load on first use. */
const catalog = (): Promise<typeof import('../../processes/catalog')> => import('../../processes/catalog')
const runtime = (): Promise<typeof import('../../processes/runtime')> => import('../../processes/runtime')

/** The one place where a name becomes a ProcessRuntime, for the window, the terminal and HTTP. */
export class Processes {
  private readonly engine: Parts
  private version = 0

  constructor(engine: Parts) {
    this.engine = engine
  }

  async list(workspace?: string): Promise<CatalogEntry[]> {
    return (await catalog()).listProcesses(
      this.placesOf(workspace, await this.engine.configs.load(workspace)),
    )
  }

  /** It may have errors. */
  async find(ref: string, workspace?: string, setup?: WorkspaceConfig): Promise<CatalogEntry> {
    const places = this.placesOf(workspace, setup ?? (await this.engine.configs.load(workspace)))
    return (await catalog()).findProcess(ref, places)
  }

  /** Undefined for `off`. Throws where it cannot be used. */
  async open(
    ref: string,
    workspace?: string,
    given?: WorkspaceConfig,
    signal?: AbortSignal,
  ): Promise<ProcessRuntime | undefined> {
    if (ref === NO_PROCESS) return undefined
    const setup = given ?? (await this.engine.configs.load(workspace))
    const read = (await runtime()).usable(await this.find(ref, workspace, setup))
    const confirm = read.source.kind === 'workspace' ? () => this.requireTrust(workspace) : undefined
    return this.load(read, setup, { confirm }, signal)
  }

  /** The form in which a choice is stored, once it is known to work. */
  async checked(ref: string, workspace: string): Promise<string> {
    const opened = await this.open(ref, workspace)
    return opened && isProcessPath(ref) ? (opened.source.file ?? ref) : ref
  }

  async chosen(
    workspace: string,
    { config }: WorkspaceConfig,
    sessionId?: string,
  ): Promise<Choice | undefined> {
    const fallback = config.process.default
    const stored = await this.engine.store.processes.chosen(workspace, sessionId)
    return stored ?? (fallback === undefined ? undefined : { process: fallback, chosen_by: 'default' })
  }

  async active(
    workspace: string,
    setup: WorkspaceConfig,
    sessionId?: string,
    signal?: AbortSignal,
  ): Promise<ProcessRuntime | undefined> {
    const choice = await this.chosen(workspace, setup, sessionId)
    return choice && this.openChosen(choice, workspace, setup, signal)
  }

  /** One that cannot be used stops the work: going on without it would drop its limits unnoticed. */
  async openChosen(
    { process, chosen_by }: Choice,
    workspace: string,
    setup: WorkspaceConfig,
    signal?: AbortSignal,
  ): Promise<ProcessRuntime | undefined> {
    try {
      return await this.open(process, workspace, setup, signal)
    } catch (error) {
      const { code, message } = toLoomError(error)
      if (code === 'internal') throw error
      throw new LoomError('bad_config', `${message}\n${CHOSEN_BY[chosen_by]} ${WAY_OUT}`, { cause: error })
    }
  }

  /** For a turn: resolves once, and again after this Loom has switched, installed or removed a process. */
  follow(
    { id, workspace }: Session,
    setup: () => Promise<WorkspaceConfig>,
    signal: AbortSignal,
  ): FollowedProcess {
    let known: { version: number; process: ReturnType<FollowedProcess> } | undefined
    return () => {
      if (known?.version !== this.version) {
        const process = setup().then((loaded) => this.active(workspace, loaded, id, signal))
        known = { version: this.version, process }
      }
      return known.process
    }
  }

  changed(): void {
    this.version++
  }

  async use(workspace: string, ref: string): Promise<void> {
    await this.engine.store.processes.choose(workspace, await this.checked(ref, workspace))
    this.changed()
  }

  /**
   * After one of the user's processes was removed, or renamed to `next`. Where no other has its name, the choices of
   * it follow. Gives those workspaces.
   */
  async gone(name: string, next: string | null): Promise<string[]> {
    const { store, home } = this.engine
    const moved: string[] = []
    for (const workspace of await store.processes.whereChosen(name)) {
      const trusted = (await store.trust.accepted(workspace)) !== undefined
      const left = await (await catalog()).listProcesses({ home, workspace, trusted })
      if (left.some((entry) => entry.name === name)) continue
      await store.processes.replace(workspace, name, next)
      moved.push(workspace)
    }
    this.changed()
    return moved
  }

  /** The runtime that a new task keeps. That of a package works from the task's own copy. */
  async keep(process: ProcessRuntime, taskId: string, setup: WorkspaceConfig): Promise<ProcessRuntime> {
    if (process.folder === null) return process
    const folder = keptFolderOf(this.engine.home, taskId)
    await keepPackage(process.folder, folder)
    try {
      await process.confirm?.()
      return await this.load({ ...process.read, folder }, setup, { original: process.folder })
    } catch (error) {
      await dropKept(folder)
      throw error
    }
  }

  async kept(taskId: string, setup: WorkspaceConfig): Promise<ProcessRuntime | undefined> {
    const { store, home } = this.engine
    const read = await store.processes.ofTask(taskId)
    if (!read) return undefined
    // Loom's home may have moved since.
    const folder = read.folder === null ? null : keptFolderOf(home, taskId)
    if (folder !== null && !existsSync(folder))
      throw new LoomError(
        'not_found',
        `The task's copy of its package is gone from ${folder}. Put it back, or start a new task.`,
      )
    const definition = ProcessDefinition.parse(read.definition)
    return this.load({ ...read, definition, folder }, setup)
  }

  /** For a task that cannot run again. */
  release(taskId: string): Promise<void> {
    return dropKept(keptFolderOf(this.engine.home, taskId))
  }

  private async load(
    read: ReadProcess,
    { config, userServers, offer }: WorkspaceConfig,
    care: Pick<Package, 'confirm' | 'original'> = {},
    signal = this.engine.closing,
  ): Promise<ProcessRuntime> {
    const { openRuntime } = await runtime()
    const servers = [...userServers, ...offer.servers].map(({ name }) => name)
    const opened = await openRuntime(
      read,
      signal,
      { ...care, secretVariables: keyVariables(config) },
      servers,
    )
    if (config.permissions.sandbox === 'required' && opened.tools.bundled.length > 0)
      opened.warnings.push(
        `The tools of "${read.definition.name}" run outside the sandbox, and permissions.sandbox is "required", so each call of theirs is denied.`,
      )
    return opened
  }

  private placesOf(workspace: string | undefined, { trust, offer }: WorkspaceConfig): Places {
    return { home: this.engine.home, workspace, trusted: trust === 'trusted', offered: offer.files }
  }

  /** A workspace's package can change at any time, also by the model's hand. */
  private async requireTrust(workspace: string | undefined): Promise<void> {
    if ((await this.engine.configs.load(workspace)).trust === 'trusted') return
    throw new LoomError(
      'blocked',
      `This folder's processes or settings have changed since they were trusted, so its code does not run. Review them in the app, or with "loom trust".`,
    )
  }
}
