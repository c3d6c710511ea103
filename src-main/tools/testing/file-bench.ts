import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '../../testing/temp'
import type { Tool, ToolContext } from '../tool'
import { prepareTool, runAction, runTool, testContext } from './run-tool'

/** A workspace with these files, with Loom's home inside it at `loom-home`. */
export function fileBench(files: Record<string, string | Buffer> = {}, overrides: Partial<ToolContext> = {}) {
  const workspace = tempFolder(files)
  const at = (path: string) => join(workspace, path)
  const context = testContext(workspace, { home: at('loom-home'), ...overrides })
  return {
    at,
    context,
    bytes: (path: string) => readFileSync(at(path)),
    text: (path: string) => readFileSync(at(path), 'utf8'),
    prepare: <Args>(tool: Tool<Args>, args: unknown) => prepareTool(tool, args, context),
    run: <Args>(tool: Tool<Args>, args: unknown) => runTool(tool, args, context),
    /** What the model is told. */
    ask: async <Args>(tool: Tool<Args>, args: unknown) => (await runTool(tool, args, context)).text,
    /** The user changes the proposed text and approves that. */
    amend: async <Args>(tool: Tool<Args>, args: unknown, edited: string) =>
      runAction(await (await prepareTool(tool, args, context)).amend!(edited), context),
  }
}
