import type { DeliverablePreview } from '@shared/deliverables'
import { byKindAndName } from '@shared/file-order'
import type { FolderEntry } from '@shared/files'
import { drawPdfPage, measurePdf } from './pdf'
import type { Limits } from './preview'
import { readRegular, textAt } from './source'

/** Each reads its file itself, so that a large one is not copied on the main thread. */
export const tasks = {
  measurePdf,
  drawPdfPage,
  textAt,

  async previewAt(path: string, name: string, limits: Limits): Promise<DeliverablePreview> {
    const { previewOf } = await import('./preview')
    return previewOf({ name, bytes: await readRegular(path) }, limits)
  },

  /** `names` holds those of each type, joined by slashes. */
  sortedPart(names: Record<FolderEntry['type'], string>, start: number, end: number): FolderEntry[] {
    return (['folder', 'file'] as const)
      .flatMap((type) => (names[type] ? names[type].split('/').map((name) => ({ name, type })) : []))
      .sort(byKindAndName)
      .slice(start, end)
  },
}
