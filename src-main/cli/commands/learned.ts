import type { Command } from 'commander'
import { exitWith, type ListOptions, wholeNumber } from './options'

function collectNumber(id: string, earlier: number[] = []): number[] {
  return [...earlier, wholeNumber(id)]
}

export function addLearnedCommand(program: Command): void {
  const learned = program
    .command('learned')
    .description('list what Loom has learned, the newest first')
    .option('-w, --workspace <dir>', 'only the lessons of this folder')
    .option('--json', 'print JSON')
    .configureHelp({ showGlobalOptions: true })
    .action((options: ListOptions) =>
      exitWith(import('../learned').then(({ listLessons }) => listLessons(options))),
    )

  learned
    .command('add <text>')
    .description('keep a preference for the current folder, or that of --workspace')
    .action((text: string) =>
      exitWith(import('../learned').then(({ addLesson }) => addLesson(text, learned.opts()))),
    )

  learned
    .command('edit')
    .description('give a lesson another text')
    .argument('<id>', "the lesson's number", wholeNumber)
    .argument('<text>')
    .action((id: number, text: string) =>
      exitWith(import('../learned').then(({ editLesson }) => editLesson(id, text, learned.opts()))),
    )

  learned
    .command('delete')
    .description('delete lessons for good')
    .argument('<ids...>', "the lessons' numbers", collectNumber)
    .action((ids: number[]) =>
      exitWith(import('../learned').then(({ deleteLessons }) => deleteLessons(ids, learned.opts()))),
    )
}
