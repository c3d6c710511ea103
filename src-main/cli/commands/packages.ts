import type { Command } from 'commander'
import type { InstallOptions, NamedOptions } from '../processes/packages'
import { collect, exitWith, filled, withFolderOptions } from './options'

const THE_SKILL = 'the skill, where a process has the same name'

export function addPackageCommands(program: Command): void {
  const reviewing = (name: string): Command =>
    withFolderOptions(program.command(name))
      .option('-y, --yes', 'accept the review unasked; needed without a terminal')
      .option('--ref <ref>', 'a branch, tag or commit of the repository', filled)

  reviewing('install')
    .description('review a process or skills, and install them')
    .argument('<source>', 'a folder, a .yaml file, a SKILL.md, an archive, a git URL or owner/repo', filled)
    .option('--subfolder <dir>', 'where the package is, inside the source', filled)
    .option('--skill <name>', 'only this skill of the source; repeat it for more, or give "*"', collect)
    .action((source: string, options: InstallOptions) =>
      exitWith(import('../processes/packages').then(({ install }) => install(source, options))),
    )

  reviewing('update <name>')
    .description('review a package again from where it came, and install that')
    .option('--skill', THE_SKILL)
    .action((name: string, options: NamedOptions) =>
      exitWith(import('../processes/packages').then(({ update }) => update(name, options))),
    )

  withFolderOptions(program.command('uninstall <name>'))
    .description('remove one of your processes or skills; tasks that began with a process keep it')
    .option('--skill', THE_SKILL)
    .option('-y, --yes', 'changes nothing, since it never asks')
    .action((name: string, options: NamedOptions) =>
      exitWith(import('../processes/packages').then(({ uninstall }) => uninstall(name, options))),
    )
}
