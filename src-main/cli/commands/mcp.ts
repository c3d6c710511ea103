import { type Command, Option } from 'commander'
import type { AddOptions, ImportOptions } from '../mcp/edit'
import { collect, exitWith, filled, type ListOptions, wholeNumber, withFolderOptions } from './options'

export function addMcpCommands(program: Command): void {
  const mcp = withFolderOptions(program.command('mcp'))
    .description('list the MCP servers with their state, and set them up')
    .configureHelp({ showGlobalOptions: true })
  const shared = (): ListOptions => mcp.opts()

  mcp
    .command('list', { isDefault: true })
    .description('start each server that is on, and say how that went')
    .action(() => exitWith(import('../mcp/servers').then(({ listServers }) => listServers(shared()))))

  mcp
    .command('add')
    .description('add a server of your own: "add NAME -- npx -y some-server", or "add NAME https://…"')
    .argument('<name>', 'its tools are then called mcp__NAME__TOOL', filled)
    .argument('<command-or-url...>', 'put -- before a command that has options')
    .option('-e, --env <NAME=value>', 'a variable for the command', collect)
    .option('-H, --header <"Name: value">', 'a header for the address', collect)
    .addOption(
      new Option('-t, --transport <type>', 'where it is not plain to see').choices(['stdio', 'http', 'sse']),
    )
    .option('--cwd <dir>', 'the folder that it starts in (default: your home folder)', filled)
    .option('--timeout <seconds>', 'for a call that reports no progress', wholeNumber)
    .option('--replace', 'replace your server of that name')
    .action((name: string, words: string[], options: AddOptions) =>
      exitWith(import('../mcp/edit').then(({ add }) => add(name, words, { ...shared(), ...options }))),
    )

  mcp
    .command('import [file]')
    .description("add the servers in another program's JSON file, or in stdin")
    .option('--only <name>', 'leave the others out', collect)
    .option('--name <name>', 'a name for its one server', filled)
    .option('--replace', 'replace your servers of those names')
    .option('--dry-run', 'only show what it has')
    .action((file: string | undefined, options: ImportOptions) =>
      exitWith(import('../mcp/edit').then(({ importFile }) => importFile(file, { ...shared(), ...options }))),
    )

  mcp
    .command('remove <name>')
    .description('remove one of your servers, with its saved keys')
    .action((name: string) => exitWith(import('../mcp/edit').then(({ remove }) => remove(name, shared()))))

  for (const enabled of [true, false]) {
    mcp
      .command(`${enabled ? 'enable' : 'disable'} <name> [tools...]`)
      .description(`switch a server ${enabled ? 'on' : 'off'}, or only these of its tools`)
      .action((name: string, tools: string[]) =>
        exitWith(import('../mcp/servers').then(({ switchTo }) => switchTo(enabled, name, tools, shared()))),
      )
  }

  for (const [command, description] of [
    ['tools', 'start a server, and list its tools'],
    ['log', 'start a server, and print its log'],
    ['login', 'sign in to a server in your browser'],
    ['logout', 'forget the sign-in to a server'],
  ] as const) {
    mcp
      .command(`${command} <name>`)
      .description(description)
      .action((name: string) =>
        exitWith(import('../mcp/servers').then((all) => all[command](name, shared()))),
      )
  }
}
