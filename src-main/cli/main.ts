import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { PermissionMode, Rule } from '@shared/permissions'
import { ERROR_TRAITS, systemCode, toLoomError } from '../errors'
import { VERSION } from '../version'
import type { CoworkOptions } from './cowork'
import { EXIT } from './exit-codes'
import type { UndoOptions } from './history'
import type { RuleOptions } from './permissions'
import type { SessionOptions } from './sessions'
import { printable } from './terminal-text'
import type { TrustOptions } from './trust'
import type { ListOptions } from './with-session'

const ONLY_IN = 'refuse a session of any other folder'

function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('Expected a whole number.')
  return Number(text)
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value]
}

function collectRule(value: string, earlier: string[] = []): string[] {
  const { error } = Rule.safeParse(value)
  if (error) throw new InvalidArgumentError(`${error.issues[0]?.message}.`)
  return collect(value, earlier)
}

/** Each command is loaded when it is used, and resolves to the exit code. */
async function exitWith(command: Promise<number>): Promise<void> {
  process.exitCode = await command
}

const program = new Command('loom')
  .description('Work with an AI model in a folder.')
  .version(VERSION)
  .showHelpAfterError('Run "loom --help" to see the commands.')
  .exitOverride()
  .argument('[folder]', 'open the app in this folder')
  .action((folder?: string) => exitWith(import('./open-app').then(({ openApp }) => openApp(folder))))

program
  .command('cowork')
  .description('the conversation in a terminal')
  .option('-p, --print <message>', 'run one turn without asking anything, then exit ("-" reads stdin)')
  .option('--resume <id>', 'go on with a session')
  .option('-w, --workspace <dir>', 'the folder to work in (default: the current one)')
  .option('--model <name>', 'a model from config.yaml')
  .addOption(new Option('--permission-mode <mode>', 'what may run unasked').choices(PermissionMode.options))
  .option('--allow <rule>', 'allow calls for this run, such as "shell_execute(npm test*)"', collectRule)
  .option('--deny <rule>', 'deny calls for this run', collectRule)
  .option('--json', 'print one event a line; never asks')
  .action((options: CoworkOptions) => exitWith(import('./cowork').then(({ cowork }) => cowork(options))))

const sessions = program
  .command('sessions')
  .description('list or search sessions, the latest first')
  .option('--search <text>', 'only those in which all of these words were said or used')
  .option('-w, --workspace <dir>', 'only those of this folder')
  .option('--json', 'print JSON')
  .configureHelp({ showGlobalOptions: true })
  .hook('preSubcommand', (command) => {
    if (command.opts().search !== undefined) command.error('error: --search cannot be used with a subcommand')
  })
  .action((options: SessionOptions) =>
    exitWith(import('./sessions').then(({ listSessions }) => listSessions(options))),
  )

/** Commander gives the options of `sessions` to it, also where they follow the subcommand. */
function onSession(name: 'exportSession' | 'deleteSession' | 'showTimeline' | 'forkSession') {
  return (id: string, _: unknown, command: Command): Promise<void> =>
    exitWith(import('./sessions').then((commands) => commands[name](id, command.optsWithGlobals())))
}

sessions
  .command('export <id>')
  .description('print a session as Markdown, or all of it as JSON')
  .addOption(
    new Option('--format <format>', 'markdown, unless --json is given').choices(['markdown', 'json']),
  )
  .action(onSession('exportSession'))

sessions
  .command('delete <id>')
  .description('delete a session for good; the workspace stays as it is')
  .option('-y, --yes', 'do not ask; it asks only in a terminal')
  .action(onSession('deleteSession'))

sessions
  .command('rename <id> <title>')
  .description('give a session a title')
  .action((id: string, title: string) =>
    exitWith(import('./sessions').then(({ renameSession }) => renameSession(id, title, sessions.opts()))),
  )

sessions
  .command('timeline <id>')
  .description('list each turn with its files')
  .action(onSession('showTimeline'))

sessions
  .command('fork <id>')
  .description('copy the conversation into a new session')
  .option('--turn <n>', 'only what came before this turn', wholeNumber)
  .action(onSession('forkSession'))

sessions
  .command('rewind <id>')
  .description('take the files and the conversation back to before a turn')
  .requiredOption('--turn <n>', 'the first turn to take back', wholeNumber)
  .option('--files', 'only the files')
  .option('--conversation', 'only the conversation')
  .option('--keep <path>', 'leave this file as it is', collect)
  .option('--restore <path>', 'settle a conflict in this file against the later edit', collect)
  .option('--include-uncertain', 'also take changes that may be your own')
  .action((id: string, _: unknown, command: Command) =>
    exitWith(import('./rewind').then(({ rewindSession }) => rewindSession(id, command.optsWithGlobals()))),
  )

program
  .command('changes <id>')
  .description("list a session's changes to files")
  .option('-w, --workspace <dir>', ONLY_IN)
  .option('--json', 'print a JSON array')
  .action((id: string, options: ListOptions) =>
    exitWith(import('./history').then(({ listChanges }) => listChanges(id, options))),
  )

for (const [direction, description] of [
  ['undo', "take back a session's changes: all, one, or a turn's"],
  ['redo', 'bring back what was undone: the latest undo, one change, or a turn'],
] as const) {
  program
    .command(`${direction} <id>`)
    .description(description)
    .addOption(new Option('--change <n>', 'only this change').argParser(wholeNumber).conflicts('turn'))
    .option('--turn <n>', 'only this turn', wholeNumber)
    .option('--call <id>', 'only this call')
    .option('--path <path>', 'only this path')
    .option('--include-uncertain', 'also take changes that may be your own')
    .option('-w, --workspace <dir>', ONLY_IN)
    .option('--dry-run', 'show what would happen')
    .option('--keep <path>', 'leave this file as it is', collect)
    .option('--restore <path>', 'settle a conflict in this file against the later edit', collect)
    .option('--json', 'print the result as JSON')
    .action((id: string, options: UndoOptions) =>
      exitWith(import('./history').then(({ reverse }) => reverse(direction, id, options))),
    )
}

program
  .command('audit <id>')
  .description("list a session's calls, who or which rule allowed each, and what came of it")
  .option('-w, --workspace <dir>', ONLY_IN)
  .option('--json', 'print a JSON array')
  .action((id: string, options: ListOptions) =>
    exitWith(import('./permissions').then(({ audit }) => audit(id, options))),
  )

program
  .command('rules')
  .description('list the permission rules that hold in a folder')
  .option('-w, --workspace <dir>', 'the folder (default: the current one)')
  .option('--session <id>', 'those of this session and its folder')
  .option('--remove <id>', 'remove this rule first')
  .option('--json', 'print a JSON array')
  .action((options: RuleOptions) => exitWith(import('./permissions').then(({ rules }) => rules(options))))

program
  .command('trust [dir]')
  .description("show what a folder's own settings would enable, and trust them")
  .option('-w, --workspace <dir>', 'the same as [dir] (default: the current folder)')
  .option('-y, --yes', 'do not ask; it asks only in a terminal')
  .option('--revoke', 'withdraw the trust')
  .option('--json', 'print JSON')
  .action((dir: string | undefined, options: TrustOptions) =>
    exitWith(import('./trust').then(({ trust }) => trust(dir, options))),
  )

program
  .command('serve')
  .description('serve the interface and its API on 127.0.0.1')
  .option('--port <n>', 'the port; 0 picks a free one', wholeNumber, 0)
  .option('-w, --workspace <dir>', 'the folder to open first')
  .action((options: { port: number; workspace?: string }) =>
    exitWith(import('./serve').then(({ serve }) => serve(options))),
  )

// A reader such as `head` may leave early, and a terminal may be closed.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (!['EPIPE', 'EIO'].includes(systemCode(error) ?? '')) throw error
  })
}

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage
    return
  }
  const { message, code } = toLoomError(error)
  process.stderr.write(`loom: ${printable(message)}\n`)
  process.exitCode = ERROR_TRAITS[code].exitCode
})
