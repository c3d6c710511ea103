import { type DocumentPage, type DocumentRequest, readDocumentPage } from './document-page'
import { fitImage } from './images/fit-image'
import { editCells } from './notebook/edit-cells'
import { fingerprintOf, parseNotebook } from './notebook/format'
import { readCells } from './notebook/read-cells'
import { withDocument } from './open-document'
import { searchableText } from './search/searchable-text'
import { wholeText } from './whole-text'

export const tasks = {
  fitImage,
  editCells,
  searchableText,
  wholeText,

  readDocument: (
    bytes: Uint8Array,
    kind: 'pdf' | 'office',
    request: DocumentRequest,
  ): Promise<DocumentPage> => withDocument(bytes, kind, (content) => readDocumentPage(content, request)),

  /** Gives the reason where the text is no notebook. */
  async readNotebook(
    text: string,
    request: DocumentRequest,
  ): Promise<(DocumentPage & { cells: string[] }) | string> {
    const notebook = parseNotebook(text)
    if (typeof notebook === 'string') return notebook
    return {
      ...(await readDocumentPage(readCells(notebook), request)),
      cells: notebook.cells.map(fingerprintOf),
    }
  },
}
