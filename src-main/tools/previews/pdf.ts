import type { PDFDocumentProxy } from 'pdfjs-dist'
import type { Image } from '@shared/messages'
import { counted, messageOf } from '@shared/words'
import { LoomError } from '../../errors'
import { loadPdf } from '../documents/pdf/open-pdf'
import { refusal } from '../refusal'
import { readRegular } from './source'

/** Bounds the picture of a page that is a long strip. */
const MAX_HEIGHT = 6000

export function measurePdf(path: string): Promise<{ pages: number; ratio: number }> {
  return withPdf(path, async (pdf) => {
    const { width, height } = (await pdf.getPage(1)).getViewport({ scale: 1 })
    return { pages: pdf.numPages, ratio: width / height }
  })
}

export function drawPdfPage(path: string, number: number, pixels: number): Promise<Image> {
  return withPdf(path, async (pdf) => {
    if (number > pdf.numPages) throw refusal(`It has only ${counted(pdf.numPages, 'page')}.`)
    const { drawPage } = await import('../documents/pdf/pdf-page')
    const page = await pdf.getPage(number)
    const { width, height } = page.getViewport({ scale: 1 })
    return drawPage(page, Math.min(pixels / width, MAX_HEIGHT / height), 92)
  })
}

async function withPdf<Result>(
  path: string,
  work: (pdf: PDFDocumentProxy) => Promise<Result>,
): Promise<Result> {
  const pdf = await loadPdf(await readRegular(path))
  try {
    return await work(pdf)
  } catch (error) {
    throw error instanceof LoomError ? error : refusal(`The page is damaged: ${messageOf(error)}`)
  } finally {
    await pdf.destroy()
  }
}
