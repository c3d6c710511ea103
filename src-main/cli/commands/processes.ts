import type { Command } from 'commander'
import type { NewOptions, TestOptions } from '../processes/authoring'
import { exitWith, filled, type ListOptions, withFolderOptions } from './options'

export function addProcessCommands(program: Command): void {
  withFolderOptions(program.command('processes'))
    .description('list the processes, with the active one marked')
    .action((options: ListOptions) =>
      exitWith(import('../processes/processes').then(({ listProcesses }) => listProcesses(options))),
    )

  const group = program.command('process').description('show, choose, make, check and test a process')
  const onProcess = (name: string, description: string): Command =>
    withFolderOptions(group.command(name))
      .description(description)
      .argument('<name-or-path>', 'a name, a .yaml file or a folder with a process.yaml', filled)

  onProcess('show', 'show its phases, deliverables, rules and tools').action(
    (given: string, options: ListOptions) =>
      exitWith(import('../processes/processes').then(({ showProcess }) => showProcess(given, options))),
  )
  onProcess('use', 'work with it in this folder from now on, or with "off" without one').action(
    (given: string, options: ListOptions) =>
      exitWith(import('../processes/processes').then(({ useProcess }) => useProcess(given, options))),
  )
  onProcess('check', 'list its errors and warnings; runs none of its code').action(
    (given: string, options: ListOptions) =>
      exitWith(import('../processes/authoring').then(({ checkProcess }) => checkProcess(given, options))),
  )
  onProcess('test', 'run its tests')
    .option('--live', 'also those that put a model to work')
    .option('--only <id>', 'this test alone')
    .option('--model <name>', 'a model from config.yaml, for the live tests')
    .action((given: string, options: TestOptions) =>
      exitWith(import('../processes/authoring').then(({ testProcess }) => testProcess(given, options))),
    )

  group
    .command('new <name>')
    .description('make a package to start from')
    .option('--dir <dir>', "make its folder in here (default: among Loom's processes)", filled)
    .option('-w, --workspace <dir>', 'where a relative --dir starts (default: the current folder)')
    .option('--json', 'print JSON')
    .action((name: string, options: NewOptions) =>
      exitWith(import('../processes/authoring').then(({ newProcess }) => newProcess(name, options))),
    )

  group
    .command('schema')
    .description('print the JSON Schema of a process file, for editors')
    .option('--json', 'the same')
    .action(() => exitWith(import('../processes/authoring').then(({ printSchema }) => printSchema())))
}
