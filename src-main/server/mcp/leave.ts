import { homedir } from 'node:os'
import { join, relative, sep } from 'node:path'
import picomatch from 'picomatch'
import { allItems } from '@shared/page'
import { Grants, modeAllows, PermissionMode, type Verdict } from '@shared/permissions'
import { isProcessPath } from '@shared/process-definition'
import type { TaskView } from '@shared/tasks'
import { loomHome } from '../../config/home-path'
import { LoomError } from '../../errors'
import { COMMAND_TOOLS } from '../../policy/command-rules'
import { WORKSPACE_SETTINGS } from '../../policy/guards'
import { HOST_TOOLS } from '../../policy/hosts'
import { matchesPath, parseRule } from '../../policy/rule-syntax'
import { PSEUDO_TOOLS } from '../../policy/rules'
import { isSensitive } from '../../policy/sensitive'
import { existingFolder, workspaceFilter } from '../../service/folders'
import type { Service } from '../../service/service'
import { WORKSPACE_CONFIG } from '../../trust/offer'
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
/** What is written there runs later. The guards know such a file by its path from the workspace. */
const GUARDED = ['.git', '.config', ...WORKSPACE_SETTINGS]

/** One name, such as `*.pem`, which a rule finds in every folder. */
const AT_ANY_DEPTH = /^([^/]+\/?|\*\*\/[^/]+(\/\*\*)?)$/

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
    const isGuarded = relative(own, folder)
      .split(sep)
      .some((name) => GUARDED.includes(name.toLowerCase()))
    if (isGuarded || isSensitive(folder) || isInside(await workspaceFilter(loomHome()), folder))
      throw refuse('is a place for secrets, or for the settings of git, Loom or other programs')
    const lost = overlap(own, folder) && (await this.limitLostIn(folder))
    if (lost) throw refuse(`overlaps ${own}, whose ${lost} would not hold there`)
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
    const usual = await this.rules(['allow'], workspace)
    return [
      ...(isAbove(mode, ceiling) ? [`${mode} mode`] : []),
      ...Grants.keyof().options.filter((kind) => grants[kind] && !modeAllows(ceiling, kind)),
      ...(await this.rules(['allow'], workspace, id)).filter((rule) => !usual.includes(rule)),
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
  private async limitLostIn(folder: string): Promise<string | undefined> {
    const { workspace: own } = this.flags
    const limits = (workspace: string): Promise<string[]> => this.rules(['deny', 'ask'], workspace)
    const there = await limits(folder)
    const rule = (await limits(own)).find((each) => !there.includes(each) || missesIn(folder, each, own))
    if (rule) return `rule ${rule}`
    const hasConfig = async (workspace: string): Promise<boolean> => {
      const { state, files } = await this.service.call('trust.get', { workspace })
      return state === 'trusted' && files.some(({ path }) => path === WORKSPACE_CONFIG)
    }
    return (await hasConfig(own)) && !(await hasConfig(folder)) ? WORKSPACE_CONFIG : undefined
  }

  private async rules(verdicts: Verdict[], workspace: string, session_id?: string): Promise<string[]> {
    const all = await allItems((page) => this.service.call('rules.list', { workspace, session_id, ...page }))
    return all.filter(({ verdict }) => verdicts.includes(verdict)).map(({ rule }) => rule)
  }
}

/** Whether a rule that keeps back files of `own` would miss them if its path started at `folder`. */
function missesIn(folder: string, rule: string, own: string): boolean {
  const parsed = parseRule(rule)
  const { tool, pattern, literal } = parsed
  const isForPaths = ![...COMMAND_TOOLS, ...HOST_TOOLS, ...PSEUDO_TOOLS].includes(tool)
  if (!isForPaths || pattern === undefined || /^(~|\*+$)/.test(pattern)) return false
  const isAnchored = literal || !AT_ANY_DEPTH.test(pattern)
  if (isAnchored) return overlap(folder, join(own, literal ? pattern : picomatch.scan(pattern).base))
  return matchesPath(parsed, own, folder, { widely: true })
}

function overlap(a: string, b: string): boolean {
  return isInside(a, b) || isInside(b, a)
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
