import type { Command } from 'commander'
import { exitWith, withChoices, type WorkOptions } from './options'

export function addMcpServeCommands(program: Command): void {
  withChoices(program.command('mcp-serve'))
    .description('let another agent run tasks, over MCP on stdin and stdout; the options are its limits')
    .action((options: WorkOptions) =>
      exitWith(import('../mcp/serve').then(({ mcpServe }) => mcpServe(options))),
    )
}
