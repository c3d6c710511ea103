import { Argument, type Command } from 'commander'
import { SourceId } from '@shared/setup'
import type { ModelsOptions } from '../setup/models'
import { exitWith, IN_FOLDER } from './options'

export function addModelCommands(program: Command): void {
  const models = program
    .command('models')
    .description('list the models, and whether each can be used')
    .option('-w, --workspace <dir>', IN_FOLDER)
    .option('--model <name>', 'only this one')
    .option('--test', 'also have each call a tool, which spends a few tokens')
    .option('--json', 'print JSON')
    .hook('preSubcommand', (command) => {
      const { test, model } = command.opts<ModelsOptions>()
      if (test || model !== undefined)
        command.error('error: --test and --model cannot be used with a subcommand')
    })
    .action((options: ModelsOptions) =>
      exitWith(import('../setup/models').then(({ listModels }) => listModels(options))),
    )

  models
    .command('add')
    .description('let Loom run a GGUF model itself; with no source, recommend one')
    .argument('[source]', 'hf:owner/repo/file.gguf, its address on Hugging Face, or a file')
    .action((source?: string) =>
      exitWith(import('../setup/add-model').then(({ addModel }) => addModel(source, models.opts()))),
    )

  models
    .command('pull <name>')
    .description('have Ollama download a model, and add it')
    .action((name: string) =>
      exitWith(import('../setup/add-model').then(({ pullModel }) => pullModel(name, models.opts()))),
    )

  models
    .command('use')
    .description("add a local server's or a vendor's model, and make it the default")
    .addArgument(new Argument('<source>', 'where it runs').choices(SourceId.options))
    .argument('<model>', 'its name there')
    .action((source: SourceId, model: string) =>
      exitWith(
        import('../setup/add-model').then(({ adoptModel }) => adoptModel(source, model, models.opts())),
      ),
    )
}
