import { basename } from 'node:path'
import { loadConfig } from '../../config/config'
import { LoomError } from '../../errors'
import { parseSource, type Source } from '../../runner/source'
import { wholeEnvironment } from '../../shell/environment'
import type { Engine } from '../engine'
import { addModel } from '../setup/entries'
import type { HandlersFor } from './handlers'

export function runnerHandlers(engine: Engine): HandlersFor<'runner'> {
  const { home, downloads, network } = engine

  /** An entry that was written by hand may spell the same source another way. */
  async function save({ id, file }: Source): Promise<string> {
    const { config } = await loadConfig(home)
    const written = Object.values(config.models).find(
      ({ provider, model }) => provider === 'builtin' && fileOf(model) === file,
    )
    return addModel(engine, { provider: 'builtin', model: written?.model ?? id })
  }

  function fileOf(model: string): string | undefined {
    try {
      return parseSource(model, home).file
    } catch (error) {
      // That entry tells of its fault when it is used.
      if (error instanceof LoomError) return undefined
      throw error
    }
  }

  return {
    'runner.status': async () => (await import('../../runner/status')).runnerStatus(home),

    async 'runner.add'(input) {
      const unsupported = (await import('../../runner/packages')).whyUnsupported()
      if (unsupported) throw new LoomError('blocked', unsupported)
      // A broken config should show now, not after the download.
      await loadConfig(home)
      const env = await wholeEnvironment()
      const source = parseSource(input.source, home, process.cwd(), env.HF_ENDPOINT)
      const { obtainModel } = await import('../../runner/obtain')
      return downloads.start(`runner:${source.id}`, basename(source.file), async (report, signal) => {
        await obtainModel(source, { home, env, fetch: network.fetch, report, signal })
        return save(source)
      })
    },
  }
}
