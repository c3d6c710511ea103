import { homedir } from 'node:os'
import { relative, sep } from 'node:path'
import { allItems } from '@shared/page'
import { Grants, modeAllows, PermissionMode } from '@shared/permissions'
import { isProcessPath } from '@shared/process-definition'
import type { TaskView } from '@shared/tasks'
import { loomHome } from '../../config/home'
import { LoomError } from '../../errors'
import { existingFolder, workspaceFilter } from '../../service/folders'
import type { Service } from '../../service/service'
import { isInside, resolvePath } from '../../workspace/paths'

/** What the person wrote on the command line. */
export interface Flags {
  /** Real and absolute. */
  workspace: string
  /** It was named with -w, and is not just the current folder. */
  isConfined: boolean
  model?: string
  process?: string
  mode?: PermissionMode
}

const FLAGS = 'the arguments of "loom mcp-serve"'

/** What the calling agent may do: never more than the person allowed, on the command line or else in the config. */
export class Leave {
  readonly flags: Flags
  private readonly service: Service

  constructor(service: Service, flags: Flags) {
    this.service = service
    this.flags = flags
  }

  /** The folder for a new task. */
  async workspace(given: string | undefined): Promise<string> {
    const { workspace: own, isConfined } = this.flags
    const folder = await existingFolder((await resolvePath(own, given ?? '.')).absolute)
    if (folder === own && isConfined) return folder
    this.requireInReach(folder)
    const refuse = (why: string): LoomError =>
      refusal(`${folder} ${why}. Give another workspace, or ask the user to add -w with it to ${FLAGS}.`)
    // Some clients start their servers in the root or the home folder, which the person has not chosen.
    if (await isEverything(folder)) throw refuse('holds all of the home folder')
    if (folder === own) return folder
    const isHidden = relative(own, folder)
      .split(sep)
      .some((name) => name.startsWith('.') && name !== '..')
    if (isHidden || isInside(await workspaceFilter(loomHome()), folder))
      throw refuse("is in a hidden folder, or in Loom's own")
    const overlaps = isInside(own, folder) || isInside(folder, own)
    if (overlaps && (isConfined || !(await isEverything(own))) && (await this.hasLimits(own)))
      throw refuse(`overlaps ${own}, whose rules and settings would not hold there`)
    return folder
  }

  reaches(folder: string): boolean {
    return !this.flags.isConfined || isInside(this.flags.workspace, folder)
  }

  async task(task_id: string): Promise<TaskView> {
    const task = await this.service.call('tasks.get', { task_id })
    this.requireInReach(task.workspace)
    return task
  }

  /** The most that it may ask for, and what it gets unasked. */
  async ceiling(workspace: string): Promise<PermissionMode> {
    return this.flags.mode ?? (await this.service.call('settings.get', { workspace })).permission_mode
  }

  async mode(wanted: PermissionMode | undefined, workspace: string): Promise<PermissionMode> {
    const ceiling = await this.ceiling(workspace)
    if (wanted === undefined || !isAbove(wanted, ceiling)) return wanted ?? ceiling
    throw refusal(
      `The user allows at most ${ceiling} mode here. Leave out permission_mode, or ask them to put --permission-mode ${wanted} in ${FLAGS}.`,
    )
  }

  model(wanted: string | undefined): string | undefined {
    return fixed('model', this.flags.model, wanted)
  }

  /** Naming a process by its path trusts it, which is the person's to do. */
  process(wanted: string | undefined): string | undefined {
    if (wanted === undefined || this.flags.process !== undefined || !isProcessPath(wanted))
      return fixed('process', this.flags.process, wanted)
    throw refusal(
      `Give a process by its name, from list_processes. Only the user can give a path, with --process in ${FLAGS}.`,
    )
  }

  /** What a task may do unasked that a new one of this server could not. `mode` is the one that it will work in. */
  async excessOf({ id, workspace, grants }: TaskView, mode: PermissionMode): Promise<string[]> {
    if (mode === 'read-only') return []
    const ceiling = await this.ceiling(workspace)
    const allowed = async (session_id?: string): Promise<string[]> =>
      (await allItems((page) => this.service.call('rules.list', { workspace, session_id, ...page })))
        .filter(({ verdict }) => verdict === 'allow')
        .map(({ rule }) => rule)
    const usual = await allowed()
    return [
      ...(isAbove(mode, ceiling) ? [`${mode} mode`] : []),
      ...Grants.keyof().options.filter((kind) => grants[kind] && !modeAllows(ceiling, kind)),
      ...(await allowed(id)).filter((rule) => !usual.includes(rule)),
    ]
  }

  async requireWritable(workspace: string): Promise<void> {
    if ((await this.ceiling(workspace)) !== 'read-only') return
    throw refusal(
      `The user allows only read-only mode here, so no file may change. They can run "loom undo" or "loom redo" themselves, or put another --permission-mode in ${FLAGS}.`,
    )
  }

  private requireInReach(folder: string): void {
    if (this.reaches(folder)) return
    throw refusal(
      `${folder} is outside ${this.flags.workspace}, to which the user has limited this server with -w in ${FLAGS}.`,
    )
  }

  /** A rule's path starts at the workspace, and a folder's own settings hold for it alone. */
  private async hasLimits(workspace: string): Promise<boolean> {
    const rules = await allItems((page) => this.service.call('rules.list', { workspace, ...page }))
    if (rules.some(({ verdict, rule }) => verdict !== 'allow' && rule.includes('('))) return true
    return (await this.service.call('trust.get', { workspace })).state === 'trusted'
  }
}

export function isAbove(mode: PermissionMode, ceiling: PermissionMode): boolean {
  return PermissionMode.options.indexOf(mode) > PermissionMode.options.indexOf(ceiling)
}

export function refusal(message: string): LoomError {
  return new LoomError('blocked', message)
}

async function isEverything(folder: string): Promise<boolean> {
  return isInside(folder, await workspaceFilter(homedir()))
}

function fixed(
  name: 'model' | 'process',
  flag: string | undefined,
  wanted: string | undefined,
): string | undefined {
  if (flag === undefined || wanted === undefined || wanted === flag) return flag ?? wanted
  throw refusal(`The user has chosen ${flag} with --${name} in ${FLAGS}. Leave out ${name}.`)
}
