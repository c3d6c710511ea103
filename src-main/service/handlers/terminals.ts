import type { Engine } from '../engine'
import { existingFolder, workspaceFilter } from '../folders'
import { keyVariables } from '../model-access'
import type { HandlersFor } from './handlers'
import { jobsOf } from './jobs'

export function terminalHandlers(engine: Engine): HandlersFor<'terminals' | 'input'> {
  const { terminals, inputs, configs } = engine

  /** A terminal is where a broken config gets mended, so it opens without one. */
  async function secretsIn(workspace: string): Promise<string[]> {
    const [setup] = await Promise.allSettled([configs.load(workspace)])
    return setup.status === 'fulfilled' ? keyVariables(setup.value.config) : []
  }

  return {
    async 'terminals.list'({ workspace }) {
      const path = await workspaceFilter(workspace)
      return { items: terminals.list().filter((each) => path === undefined || each.workspace === path) }
    },

    async 'terminals.open'({ workspace, ...size }) {
      const folder = await existingFolder(workspace)
      return terminals.open(folder, size, await secretsIn(folder))
    },

    'terminals.busy': async () => ({ items: await terminals.busy() }),

    'terminals.read': (input) => terminals.read(input),

    async 'terminals.write'({ id, data }) {
      terminals.get(id).write(data)
      return {}
    },

    async 'terminals.resize'({ id, ...size }) {
      terminals.get(id).resize(size)
      return {}
    },

    async 'terminals.restart'({ id }) {
      await existingFolder(terminals.get(id).info.workspace)
      const terminal = terminals.get(id)
      await terminal.start()
      return terminal.info
    },

    'terminals.close': ({ id }) => terminals.end(id).then(() => ({})),

    async 'input.send'({ session_id, id, line = '', hidden, key }) {
      const job = (await jobsOf(engine, session_id)).list().find((each) => each.id === id)
      const keyboard = job ? job.keyboard : inputs.keyboardOf(session_id, id)
      if (key) keyboard.press(key)
      else await keyboard.type(line, hidden)
      return {}
    },
  }
}
