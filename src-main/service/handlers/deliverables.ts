import { PREVIEW_LIMITS } from '../../tools/previews/source'
import type { PrintPdf } from '../deliverables/export'
import { explained, findDeliverable, readDeliverable } from '../deliverables/files'
import { listDeliverables } from '../deliverables/list'
import type { Engine } from '../engine'
import { definitionOf } from '../tasks/view'
import type { HandlersFor } from './handlers'

export function deliverableHandlers(engine: Engine, printPdf?: PrintPdf): HandlersFor<'deliverables'> {
  const { store, threads, closing } = engine
  return {
    async 'deliverables.definition'({ task_id: id }) {
      await store.tasks.get(id)
      return { definition: (await definitionOf(engine, id)) ?? null }
    },
    'deliverables.list': async ({ task_id: id }) => ({ items: await listDeliverables(engine, id) }),
    async 'deliverables.preview'({ task_id: id, path }) {
      const { absolute } = await findDeliverable(engine, id, path)
      const offload = threads.offloadFor(closing)
      return explained(`show ${path}`, offload('previews', 'previewAt', absolute, path, PREVIEW_LIMITS))
    },
    async 'deliverables.export'({ task_id: id, path, format }) {
      const { exportDeliverable } = await import('../deliverables/export')
      const file = await readDeliverable(engine, id, path)
      return explained(`export ${path}`, exportDeliverable(engine, file, format, printPdf))
    },
  }
}
