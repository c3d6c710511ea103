import type { Command } from 'commander'
import type { InstallOptions } from '../packages'
import type { ListOptions } from '../with-session'
import { exitWith, filled, withFolderOptions } from './options'

export function addPackageCommands(program: Command): void {
  const reviewing = (name: string): Command =>
    withFolderOptions(program.command(name))
      .option('-y, --yes', 'accept the review unasked; needed without a terminal')
      .option('--ref <ref>', 'a branch, tag or commit of the repository', filled)

  reviewing('install')
    .description('review a package, and install it')
    .argument('<source>', 'a folder, a .yaml file, an archive, a git URL or owner/repo', filled)
    .option('--subfolder <dir>', 'where the package is, inside the source', filled)
    .action((source: string, options: InstallOptions) =>
      exitWith(import('../packages').then(({ install }) => install(source, options))),
    )

  reviewing('update <name>')
    .description('review a package again from where it came, and install that')
    .action((name: string, options: InstallOptions) =>
      exitWith(import('../packages').then(({ update }) => update(name, options))),
    )

  withFolderOptions(program.command('uninstall <name>'))
    .description('remove one of your processes; tasks that began with it keep it')
    .option('-y, --yes', 'changes nothing, since it never asks')
    .action((name: string, options: ListOptions) =>
      exitWith(import('../packages').then(({ uninstall }) => uninstall(name, options))),
    )
}
