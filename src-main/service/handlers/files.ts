import { LoomError } from '../../errors'
import { MAX_BYTES } from '../../tools/previews/source'
import { explained } from '../deliverables/files'
import type { Engine } from '../engine'
import type { Finder } from '../files/find'
import { listFolder } from '../files/list'
import { Listings } from '../files/listings'
import { locateExisting } from '../files/locate'
import type { OpenDocument } from '../files/open'
import { previewFile } from '../files/preview'
import { resolveFiles } from '../files/resolve'
import { existingFolder } from '../folders'
import type { HandlersFor } from './handlers'

export function fileHandlers(engine: Engine, openDocument?: OpenDocument): HandlersFor<'files'> {
  const listings = new Listings(engine.closing)
  // The reply may name files that the turn has made.
  engine.hub.subscribe(({ type }) => type === 'turn_ended' && listings.outdate())
  const offload = engine.threads.offloadFor(engine.closing)
  let finder: Promise<Finder> | undefined
  return {
    async 'files.find'({ workspace, query, type }) {
      finder ??= import('../files/find').then(({ Finder }) => new Finder(listings))
      return { items: await (await finder).find(await existingFolder(workspace), query, type) }
    },
    'files.list': async ({ workspace, path, ...page }) =>
      listFolder(offload, await existingFolder(workspace), path, page),
    'files.resolve': async ({ workspace, paths }) => ({
      paths: await resolveFiles(listings, await existingFolder(workspace), paths),
    }),
    'files.preview': async (request) =>
      previewFile(offload, { ...request, workspace: await existingFolder(request.workspace) }),
    async 'files.page'({ workspace, path, page, width }) {
      const { absolute, stats } = await locateExisting(await existingFolder(workspace), path)
      if (stats.size > MAX_BYTES)
        throw new LoomError('invalid_input', `${path} is too large to draw. Open it in another program.`)
      return explained(`draw ${path}`, offload('previews', 'drawPdfPage', absolute, page, width))
    },
    async 'files.open'({ workspace, ...place }) {
      if (!openDocument)
        throw new LoomError('blocked', 'Only the desktop app opens files in other programs. Open it there.')
      const { openFile } = await import('../files/open')
      const request = { workspace: await existingFolder(workspace), ...place }
      return { program: await openFile(engine.home, openDocument, request) }
    },
  }
}
