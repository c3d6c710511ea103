import { shellExecuteTool } from '../../tools/shell-execute'
import { prepareTool, runAction } from '../../tools/testing/run-tool'
import type { ToolContext, ToolOutput } from '../../tools/tool'

/** One approved call of shell_execute, in the sandbox. */
export async function runInside(
  args: string | object,
  context: ToolContext,
  unlocked: string[] = [],
): Promise<ToolOutput> {
  const action = await prepareTool(shellExecuteTool, typeof args === 'string' ? { command: args } : args, context)
  return runAction(action, context, { sandboxed: true, unlocked })
}
