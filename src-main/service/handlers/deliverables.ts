import type { Limits } from '../../tools/deliverables/preview'
import type { PrintPdf } from '../deliverables/export'
import { explained, readDeliverable } from '../deliverables/files'
import { listDeliverables } from '../deliverables/list'
import type { Engine } from '../engine'
import { definitionOf } from '../tasks/view'
import type { HandlersFor } from './handlers'

/** What the window draws without a wait. */
const PREVIEW: Limits = { characters: 100_000, cells: 10_000, rows: 500, columns: 50, sections: 50 }

export function deliverableHandlers(engine: Engine, printPdf?: PrintPdf): HandlersFor<'deliverables'> {
  const { store, threads, closing } = engine
  return {
    async 'deliverables.definition'({ task_id: id }) {
      await store.tasks.get(id)
      return { definition: (await definitionOf(engine, id)) ?? null }
    },
    'deliverables.list': async ({ task_id: id }) => ({ items: await listDeliverables(engine, id) }),
    async 'deliverables.preview'({ task_id: id, path }) {
      const { bytes } = await readDeliverable(engine, id, path)
      const offload = threads.offloadFor(closing)
      return explained(`show ${path}`, offload('deliverables', 'previewOf', { name: path, bytes }, PREVIEW))
    },
    async 'deliverables.export'({ task_id: id, path, format }) {
      const { exportDeliverable } = await import('../deliverables/export')
      const file = await readDeliverable(engine, id, path)
      return explained(`export ${path}`, exportDeliverable(engine, file, format, printPdf))
    },
  }
}
