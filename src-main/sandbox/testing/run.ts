import { execFileSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { tempFolder } from '../../testing/temp'
import { shellExecuteTool } from '../../tools/shell-execute'
import { prepareTool, runAction, testContext } from '../../tools/testing/run-tool'
import type { ToolContext, ToolOutput } from '../../tools/tool'

const GIT_CONFIG = '[user]\nname = t\nemail = t@example.com\n[init]\ndefaultBranch = main\n'

/** One approved call of shell_execute, in the sandbox. */
export async function runInside(
  args: string | object,
  context: ToolContext,
  unlocked: string[] = [],
): Promise<ToolOutput> {
  const action = await prepareTool(
    shellExecuteTool,
    typeof args === 'string' ? { command: args } : args,
    context,
  )
  return runAction(action, context, { sandboxed: true, unlocked })
}

export interface Place {
  workspace: string
  /** Stands in for the user's home folder. */
  userHome: string
  context: ToolContext
  /** The text of the result. */
  run(args: string | object, unlocked?: string[]): Promise<string>
  /** Outside the sandbox. */
  git(...args: string[]): string
}

/** A workspace with these files, and a user whose home has those that start with `~/`. */
export function setUp(
  files: Record<string, string> = {},
  overrides: Partial<ToolContext & Pick<Place, 'userHome'>> = {},
): Place {
  const tree = Object.entries({ '~/.gitconfig': GIT_CONFIG, ...files }).map(
    ([path, text]) => [path.startsWith('~/') ? `user/${path.slice(2)}` : `work/${path}`, text] as const,
  )
  const root = tempFolder(Object.fromEntries(tree))
  const [workspace, userHome] = [
    overrides.workspace ?? join(root, 'work'),
    overrides.userHome ?? join(root, 'user'),
  ]
  mkdirSync(workspace, { recursive: true })
  // As if started from a terminal, so that no profile of the machine takes part.
  vi.stubEnv('TERM', 'xterm').stubEnv('HOME', userHome).stubEnv('XDG_CONFIG_HOME', '')
  for (const name of ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy'])
    vi.stubEnv(name, undefined).stubEnv(name.toUpperCase(), undefined)
  onTestFinished(() => void vi.unstubAllEnvs())
  const context = testContext(workspace, overrides)
  return {
    workspace,
    userHome,
    context,
    run: async (args, unlocked) => (await runInside(args, context, unlocked)).text,
    git: (...args) => execFileSync('git', args, { cwd: workspace, encoding: 'utf8', stdio: 'pipe' }),
  }
}
