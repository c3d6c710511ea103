import type { Command } from 'commander'
import { exitWith, type ListOptions, withFolderOptions } from './options'

export function addSkillCommands(program: Command): void {
  withFolderOptions(program.command('skills'))
    .description("list your skills and this folder's, with any problems")
    .action((options: ListOptions) =>
      exitWith(import('../processes/skills').then(({ listSkills }) => listSkills(options))),
    )
}
