import { type Command, Option } from 'commander'
import type { SessionOptions } from '../history/sessions'
import { exitWith, wholeNumber, withUndoChoices } from './options'

/** Commander gives the options of `sessions` to it, also where they follow the subcommand. */
function onSession(name: 'exportSession' | 'deleteSession' | 'showTimeline' | 'forkSession') {
  return (id: string, _: unknown, command: Command): Promise<void> =>
    exitWith(import('../history/sessions').then((commands) => commands[name](id, command.optsWithGlobals())))
}

export function addSessionCommands(program: Command): void {
  const sessions = program
    .command('sessions')
    .description('list or search sessions, the latest first')
    .option('--search <text>', 'only those in which all of these words were said or used')
    .option('-w, --workspace <dir>', 'only those of this folder')
    .option('--json', 'print JSON')
    .configureHelp({ showGlobalOptions: true })
    .hook('preSubcommand', (command) => {
      if (command.opts().search !== undefined)
        command.error('error: --search cannot be used with a subcommand')
    })
    .action((options: SessionOptions) =>
      exitWith(import('../history/sessions').then(({ listSessions }) => listSessions(options))),
    )

  sessions
    .command('export <id>')
    .description('print a session or a task as Markdown, or all of it as JSON')
    .addOption(
      new Option('--format <format>', 'markdown, unless --json is given').choices(['markdown', 'json']),
    )
    .action(onSession('exportSession'))

  sessions
    .command('delete <id>')
    .description('delete a session or a task for good; the workspace stays as it is')
    .option('-y, --yes', 'do not ask; it asks only in a terminal')
    .action(onSession('deleteSession'))

  sessions
    .command('rename <id> <title>')
    .description('give a session a title')
    .action((id: string, title: string) =>
      exitWith(
        import('../history/sessions').then(({ renameSession }) => renameSession(id, title, sessions.opts())),
      ),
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

  withUndoChoices(sessions.command('rewind <id>'))
    .description('take the files and the conversation back to before a turn')
    .requiredOption('--turn <n>', 'the first turn to take back', wholeNumber)
    .option('--files', 'only the files')
    .option('--conversation', 'only the conversation')
    .action((id: string, _: unknown, command: Command) =>
      exitWith(
        import('../history/rewind').then(({ rewindSession }) => rewindSession(id, command.optsWithGlobals())),
      ),
    )
}
