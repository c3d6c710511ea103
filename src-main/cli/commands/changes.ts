import { type Command, Option } from 'commander'
import type { ChangeOptions, UndoOptions } from '../history/changes'
import { exitWith, ONLY_IN, wholeNumber, withUndoChoices } from './options'

export function addChangeCommands(program: Command): void {
  program
    .command('changes <id>')
    .description('list the changes to files of a session or a task')
    .option('--subtask <id>', 'only those of this subtask')
    .option('-w, --workspace <dir>', ONLY_IN)
    .option('--json', 'print a JSON array')
    .action((id: string, options: ChangeOptions) =>
      exitWith(import('../history/changes').then(({ listChanges }) => listChanges(id, options))),
    )

  for (const [direction, description] of [
    ['undo', "take back the changes of a session or a task: all, one, a turn's or a subtask's"],
    ['redo', 'bring back what was undone: the latest undo, one change, a turn or a subtask'],
  ] as const) {
    withUndoChoices(program.command(`${direction} <id>`))
      .description(description)
      .addOption(new Option('--change <n>', 'only this change').argParser(wholeNumber).conflicts('turn'))
      .option('--turn <n>', 'only this turn', wholeNumber)
      .option('--subtask <id>', 'only this subtask, with all its attempts')
      .option('--call <id>', 'only this call, with what it started')
      .option('--path <path>', 'only this path')
      .option('-w, --workspace <dir>', ONLY_IN)
      .option('--dry-run', 'show what would happen')
      .option('--json', 'print the result as JSON')
      .action((id: string, options: UndoOptions) =>
        exitWith(import('../history/changes').then(({ reverse }) => reverse(direction, id, options))),
      )
  }
}
