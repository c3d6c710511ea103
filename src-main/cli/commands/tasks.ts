import { type Command, InvalidArgumentError, Option } from 'commander'
import type { RunOptions } from '../tasks/run'
import type { StatusOptions } from '../tasks/tasks'
import { exitWith, type ListOptions, wholeNumber, withWorkOptions } from './options'

function count(text: string): number {
  if (wholeNumber(text) === 0) throw new InvalidArgumentError('Expected 1 or more.')
  return Number(text)
}

function minutes(text: string): number {
  if (/^\d{1,9}(\.\d+)?$/.test(text) && Number(text) > 0) return Number(text)
  throw new InvalidArgumentError('Expected a number above 0, such as 30 or 0.5.')
}

export function addTaskCommands(program: Command): void {
  withWorkOptions(program.command('run [goal]'))
    .description('plan, run and verify a task ("-" reads the goal from stdin)')
    .addOption(new Option('--resume <id>', 'go on with a task').conflicts(['check', 'review']))
    .option('--check <command>', 'a command that must pass after each subtask')
    .option('--review', 'wait for your approval of the plan')
    .option('--max-steps <n>', 'its budget of model replies', count)
    .option('--max-tokens <n>', 'its budget of tokens', count)
    .option('--max-minutes <n>', 'its budget of time', minutes)
    .action((goal: string | undefined, options: RunOptions) =>
      exitWith(import('../tasks/run').then(({ run }) => run(goal, options))),
    )

  program
    .command('status [id]')
    .description('list the tasks, the latest first, or show one')
    .option('-w, --workspace <dir>', 'only those of this folder')
    .option('--json', 'print JSON')
    .addOption(new Option('--yaml', "print all of a task's state, with its log").conflicts('json'))
    .action((id: string | undefined, options: StatusOptions) =>
      exitWith(import('../tasks/tasks').then(({ status }) => status(id, options))),
    )

  const onTask = (usage: string, description: string): Command =>
    program
      .command(usage)
      .description(description)
      .option('-w, --workspace <dir>', 'refuse a task of any other folder')
      .option('--json', 'print the task as JSON')

  onTask('steer <id> <message>', 'tell a task something, for its next steps').action(
    (id: string, message: string, options: ListOptions) =>
      exitWith(import('../tasks/tasks').then(({ steer }) => steer(id, message, options))),
  )
  onTask('pause <id>', 'let a task finish its steps under way, and begin no other').action(
    (id: string, options: ListOptions) =>
      exitWith(import('../tasks/tasks').then(({ pause }) => pause(id, options))),
  )
  onTask('cancel <id>', 'stop a task; it can be resumed').action((id: string, options: ListOptions) =>
    exitWith(import('../tasks/tasks').then(({ cancel }) => cancel(id, options))),
  )
}
