import { openPackage } from '../office/package'
import { refusal } from '../refusal'
import type { Content } from './content'
import { openPdf } from './pdf/open-pdf'
import { readSheets } from './sheets'
import { readSlides } from './slides'
import { readWord } from './word/read-word'

/** An Office file says itself which program's it is, whatever its name. */
export async function withDocument<Result>(
  bytes: Uint8Array,
  kind: 'pdf' | 'office',
  work: (content: Content) => Promise<Result>,
): Promise<Result> {
  const content = kind === 'pdf' ? await openPdf(bytes) : openOffice(bytes)
  try {
    return await work(content)
  } finally {
    await content.close?.()
  }
}

function openOffice(bytes: Uint8Array): Content {
  const parts = openPackage(bytes)
  const root = parts.main.endsWith('.bin')
    ? 'workbook'
    : /<(?:[\w.-]+:)?(\w+)[\s/>]/.exec(parts.text(parts.main))?.[1]
  if (root === 'document') return readWord(parts)
  if (root === 'presentation') return readSlides(parts)
  if (root === 'workbook') return readSheets(parts)
  throw refusal('The file is not a Word, Excel or PowerPoint document. Export it as a PDF first.')
}
