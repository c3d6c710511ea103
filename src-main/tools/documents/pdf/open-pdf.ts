import { Console } from 'node:console'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { isMainThread } from 'node:worker_threads'
import type { PDFDocumentProxy } from 'pdfjs-dist'
import { messageOf } from '../../../errors'
import { refusal } from '../../refusal'
import type { Content } from '../content'
import { MAX_PIXELS } from '../images/fit-image'

export async function openPdf(bytes: Uint8Array): Promise<Content> {
  const pdf = await loadPdf(bytes)
  const { readPdfPage } = await import('./pdf-page')
  return {
    unit: 'page',
    count: pdf.numPages,
    section: (number, { textOnly = false }) => readPdfPage(pdf, number, textOnly),
    close: () => pdf.destroy(),
  }
}

/** The caller destroys it. */
export async function loadPdf(bytes: Uint8Array): Promise<PDFDocumentProxy> {
  // pdf.js and its decoders log in places whatever the verbosity, and stdout may carry JSON.
  if (!isMainThread) globalThis.console = new Console(process.stderr)
  const { getDocument, VerbosityLevel } = await import('pdfjs-dist/legacy/build/pdf.mjs')
  const root = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'))
  const loading = getDocument({
    // It refuses a Buffer, and takes over what it is given.
    data: new Uint8Array(bytes),
    verbosity: VerbosityLevel.ERRORS,
    isEvalSupported: false,
    maxImageSize: MAX_PIXELS,
    cMapUrl: `${join(root, 'cmaps')}/`,
    standardFontDataUrl: `${join(root, 'standard_fonts')}/`,
    wasmUrl: `${join(root, 'wasm')}/`,
  })
  try {
    return await loading.promise
  } catch (error) {
    await loading.destroy()
    throw refusal(
      error instanceof Error && error.name === 'PasswordException'
        ? 'The file is locked with a password. Ask the user for a copy that is saved without one.'
        : `The file is a damaged or incomplete PDF (${messageOf(error).replace(/\.$/, '')}). Get a new copy.`,
    )
  }
}
