import { Command, Option } from 'commander'
import { Thinking } from '@shared/settings'
import { VERSION } from '../version'
import { addChangeCommands } from './commands/changes'
import { addLearnedCommand } from './commands/learned'
import { addMcpCommands } from './commands/mcp'
import { addMcpServeCommands } from './commands/mcp-serve'
import { addModelCommands } from './commands/models'
import {
  exitWith,
  IN_FOLDER,
  type ListOptions,
  ONLY_IN,
  wholeNumber,
  withWorkOptions,
} from './commands/options'
import { addPackageCommands } from './commands/packages'
import { addProcessCommands } from './commands/processes'
import { addSessionCommands } from './commands/sessions'
import { addSkillCommands } from './commands/skills'
import { addTaskCommands } from './commands/tasks'
import type { CoworkOptions } from './conversation/cowork'
import type { RuleOptions } from './permissions'
import type { ServeOptions } from './serve'
import type { DoctorOptions } from './setup/doctor'
import type { TrustOptions } from './trust'

export const program = new Command('loom')
  .description('Work with an AI model in a folder.')
  .version(VERSION)
  .showHelpAfterError('Run "loom --help" to see the commands.')
  .exitOverride()
  .argument('[folder]', 'open the app in this folder')
  .action((folder?: string) => exitWith(import('./app/open-app').then(({ openApp }) => openApp(folder))))

withWorkOptions(program.command('cowork'))
  .description('the conversation in a terminal')
  .option('-p, --print <message>', 'run one turn without asking anything, then exit ("-" reads stdin)')
  .option('--resume <id>', 'go on with a session')
  .addOption(new Option('--thinking <level>', 'how much the model thinks').choices(Thinking.options))
  .action((options: CoworkOptions) =>
    exitWith(import('./conversation/cowork').then(({ cowork }) => cowork(options))),
  )

addTaskCommands(program)
addProcessCommands(program)
addPackageCommands(program)
addSessionCommands(program)
addChangeCommands(program)
addModelCommands(program)
addMcpCommands(program)
addMcpServeCommands(program)
addSkillCommands(program)
addLearnedCommand(program)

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
  .command('doctor')
  .description('check what Loom needs, and say how to fix what fails')
  .option('-w, --workspace <dir>', IN_FOLDER)
  .option('--model <name>', 'leave the other models out')
  .option('--json', 'print a JSON array')
  .action((options: DoctorOptions) =>
    exitWith(import('./setup/doctor').then(({ doctor }) => doctor(options))),
  )

program
  .command('serve')
  .description('serve the interface and its API')
  .option(
    '--host <address>',
    'listen here and not on 127.0.0.1; other computers may then connect, unencrypted',
  )
  .option('--port <n>', 'the port; 0 picks a free one', wholeNumber, 0)
  .option('-w, --workspace <dir>', 'the folder to open first')
  .action((options: ServeOptions) => exitWith(import('./serve').then(({ serve }) => serve(options))))
