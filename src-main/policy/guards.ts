import { join, relative } from 'node:path'
import { displayPath, isInside, slashed } from '../workspace/paths'
import { matchesText, parseCommandRule } from './command-rules'
import type { Part, Touch } from './commands/part'
import type { Policy } from './policy'
import { namesPath, parseRule } from './rule-syntax'
import { isSensitive } from './sensitive'

export const WORKSPACE_SETTINGS = ['.loom', 'loom-processes', '.mcp.json']

export interface Guard {
  /** Follows the file's name in a sentence. */
  reason: string
  /** The spelling that is guarded. */
  name: string
  sensitive?: boolean
}

/** What is written there runs later, outside any approval. */
export function ownFilesOf(policy: Policy): string[] {
  const { workspace, home, packageFolder, skillFolders = [], hookScripts = [] } = policy
  const inWorkspace = ['.git', ...WORKSPACE_SETTINGS].map((name) => join(workspace, name))
  return [home, ...inWorkspace, ...(packageFolder ? [packageFolder] : []), ...skillFolders, ...hookScripts]
}

export function isInPackage({ packageFolder }: Policy, path: string): boolean {
  return packageFolder !== undefined && isInside(packageFolder, path)
}

/** A skill that the user has opened as the workspace is there to be worked on, like any other folder. */
function isInSkills({ skillFolders = [], workspace }: Policy, path: string): boolean {
  return skillFolders.some(
    (folder) => isInside(folder, path) && !(isInside(folder, workspace) && isInside(workspace, path)),
  )
}

/** Outside the workspace, and yet free to read. */
export function isLent(policy: Policy, path: string): boolean {
  return isInside(policy.outputFolder, path) || isInPackage(policy, path) || isInSkills(policy, path)
}

export function isHookScript({ hookScripts = [] }: Policy, path: string): boolean {
  return hookScripts.some((script) => script.toLowerCase() === path.toLowerCase())
}

/** Why the user must see this use of a file, whatever the mode. */
export function guardsOf(policy: Policy, { path, spelled, use }: Touch): Guard[] {
  const { workspace, home, outputFolder } = policy
  const guards: Guard[] = []
  if (use === 'lists' || (use !== 'writes' && isInside(outputFolder, path))) return guards
  if (isInPackage(policy, path)) {
    if (use === 'writes' || (use === 'uses' && isInside(workspace, path) && !isInside(home, path)))
      guards.push({ name: path, reason: "is part of the active process's package." })
  } else if (isInSkills(policy, path)) {
    if (use === 'writes')
      guards.push({ name: path, reason: 'is part of your skills, which every session uses.' })
  } else if (isInside(home, path) && (isInside(workspace, home) || !isInside(workspace, path))) {
    guards.push({ name: path, reason: "belongs to Loom's own settings and history." })
  }
  for (const name of new Set([path, spelled])) {
    if (isSensitive(name)) guards.push({ name, reason: 'may hold secrets.', sensitive: true })
    if (use === 'reads') continue
    if (isHookScript(policy, name))
      guards.push({ name, reason: 'is run by one of your hooks or MCP servers, outside the sandbox.' })
    const route = slashed(isInside(workspace, name) ? relative(workspace, name) : name)
    // A program that is given .git itself is mostly told to leave it out.
    if (/(^|\/)\.git\/./i.test(route) || (use === 'writes' && /(^|\/)\.git$/i.test(route)))
      guards.push({ name, reason: "is part of git's own data." })
    if (/(^|\/)(\.gitconfig|\.config\/git\/config)$/i.test(route))
      guards.push({ name, reason: "is git's config, where a setting can run programs." })
    if (/^((\.loom|loom-processes)(\/|$)|\.mcp\.json$)/i.test(route))
      guards.push({ name, reason: "is part of this workspace's settings for Loom." })
  }
  return guards
}

/** The guards that no rule lifts. Only one that the user wrote can, and it must name the sensitive file. */
export function standingGuards(policy: Policy, tool: string, touch: Touch, part?: Part): Guard[] {
  const guards = guardsOf(policy, touch)
  const tools = [tool, 'edit_file', ...(touch.use === 'writes' ? [] : ['read_file'])]
  const lifts = (rule: string, { name }: Guard): boolean => {
    const parsed = parseRule(rule)
    if (parsed.literal || !tools.includes(parsed.tool)) return false
    if (!part || parsed.tool !== tool) return namesPath(parsed, policy.workspace, name)
    const isNamed =
      name === touch.spelled &&
      !touch.indirect &&
      (parsed.pattern ?? '').split(/[\s'"=@]+/).includes(touch.word ?? ' ')
    return isNamed && matchesText(parseCommandRule(rule), part.text)
  }
  return guards.filter((guard) => !guard.sensitive || !policy.allow.some((rule) => lifts(rule, guard)))
}

export function describeGuard(
  { workspace }: Policy,
  { name, reason, sensitive }: Guard,
  { use }: Touch,
): string {
  const shown = displayPath(workspace, name)
  const rule = `${use === 'writes' ? 'edit_file' : 'read_file'}(${shown})`
  return `${shown} ${reason}${sensitive ? ` It needs approval in every mode, or the allow rule ${rule}.` : ''}`
}
