import type { Engine } from '../engine'
import { existingFolder } from '../folders'
import type { HandlersFor } from './handlers'

export function doctorHandlers(engine: Engine): HandlersFor<'doctor'> {
  return {
    async 'doctor.run'(request) {
      const { examine } = await import('../doctor/examine')
      return { items: await examine(engine, request) }
    },

    async 'doctor.models'({ workspace, ...choice }) {
      const { reportModels } = await import('../doctor/models')
      const { config } = await engine.configs.load(workspace && (await existingFolder(workspace)))
      return { items: await reportModels(engine, config, choice) }
    },
  }
}
