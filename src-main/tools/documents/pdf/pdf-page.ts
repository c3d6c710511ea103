import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist'
import { z } from 'zod'
import type { Image } from '@shared/messages'
import { messageOf } from '../../../errors'
import { flatten } from '../../../workspace/lines'
import { refusal } from '../../refusal'
import { type Line, plainText, remark, type Section } from '../content'
import { MAX_EDGE } from '../images/fit-image'
import { layOut, type Piece } from './layout'

/** A scan often carries a little text, such as a stamp or the scanner's name. */
const FEW_LETTERS = 100
const FIELD_TEXT_SIZE = 10

const Words = z.object({ str: z.string() }).optional().catch(undefined)
const Annotation = z.object({
  subtype: z.string().nullish(),
  rect: z.array(z.number()).catch([]),
  fieldName: z.string().optional(),
  fieldValue: z.union([z.string(), z.array(z.string())]).catch(''),
  checkBox: z.boolean().optional(),
  radioButton: z.boolean().optional(),
  exportValue: z.string().nullish(),
  buttonValue: z.string().nullish(),
  titleObj: Words,
  contentsObj: Words,
})
type Annotation = z.infer<typeof Annotation>

export async function readPdfPage(
  pdf: PDFDocumentProxy,
  number: number,
  textOnly: boolean,
): Promise<Section> {
  const heading = `Page ${number} of ${pdf.numPages}`
  try {
    const page = await pdf.getPage(number)
    const annotations = z.array(Annotation).parse(await page.getAnnotations())
    const texts = [...(await textOf(page, annotations)), ...annotations.flatMap(commentOf)]
    const lines: Line[] = texts.map((text) => ({ text: plainText(text) }))
    const letters = texts.join('').match(/[\p{L}\p{N}]/gu)?.length ?? 0
    if (!textOnly && letters < FEW_LETTERS && (await isPicture(page, letters))) {
      const what = `This page is a scan or a picture with ${letters > 0 ? 'little' : 'no'} text, so it comes as an image`
      lines.unshift({
        ...remark(`${what}. Without vision, it takes OCR to read it.`),
        picture: () => drawForModel(page),
      })
    }
    page.cleanup()
    return {
      heading,
      lines: lines.length > 0 ? lines : [remark('This page is blank, or too damaged to show anything.')],
    }
  } catch (error) {
    return {
      heading,
      lines: [{ ...remark(`This page is damaged: ${flatten(messageOf(error))}`), damaged: true }],
    }
  }
}

/** Text that runs in another direction, as a watermark or a label does, is laid out by itself. */
async function textOf(page: PDFPageProxy, annotations: Annotation[]): Promise<string[]> {
  const byAngle = new Map<number, Piece[]>([[0, annotations.flatMap(fieldOf)]])
  for (const [order, item] of (await page.getTextContent()).items.entries()) {
    if (!('str' in item) || item.str.trim() === '') continue
    const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = item.transform as number[]
    const vertical = item.dir === 'ttb'
    const step = Math.round((Math.atan2(b, a) / Math.PI) * 12) - (vertical ? 6 : 0)
    const [cos, sin] = [Math.cos((step * Math.PI) / 12), Math.sin((step * Math.PI) / 12)]
    const left = x * cos + y * sin
    const pieces = byAngle.get(step) ?? []
    byAngle.set(step, pieces)
    pieces.push({
      // Word's bullets come from a symbol font.
      text: item.str.replace(/^[\uf0a7\uf0b7]/, '•'),
      left,
      right: left + (vertical ? item.height : item.width),
      y: y * cos - x * sin,
      size: Math.hypot(c, d) || 1,
      rightToLeft: item.dir === 'rtl',
      order,
    })
  }
  return [...byAngle.values()].sort((a, b) => b.length - a.length).flatMap(layOut)
}

/** A field's name is often a code, so its value goes where it stands, beside its label. */
function fieldOf({ fieldName, fieldValue, rect, ...field }: Annotation): Piece[] {
  const [left = 0, bottom = 0, right = 0, top = 0] = rect
  let value = [fieldValue].flat().join(', ')
  if (field.checkBox) value = value !== 'Off' && value === field.exportValue ? 'checked' : 'not checked'
  if (field.radioButton && value !== field.buttonValue) return []
  if (fieldName === undefined || value.trim() === '') return []
  const y = Math.max(top - 2 * FIELD_TEXT_SIZE, (top + bottom) / 2 - FIELD_TEXT_SIZE / 3)
  const text = ` [${fieldName}: ${value}] `
  return [{ text, left, right, y, size: FIELD_TEXT_SIZE, rightToLeft: false, order: Number.MAX_SAFE_INTEGER }]
}

function commentOf({ subtype, titleObj, contentsObj }: Annotation): string[] {
  const text = flatten(contentsObj?.str ?? '')
  if (text === '' || ['Popup', 'Link', 'Widget'].includes(subtype ?? '')) return []
  return [`[Comment${titleObj?.str ? ` by ${flatten(titleObj.str)}` : ''}: ${text}]`]
}

async function isPicture(page: PDFPageProxy, letters: number): Promise<boolean> {
  const { OPS } = await import('pdfjs-dist/legacy/build/pdf.mjs')
  const pictures = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject]
  const drawings = letters === 0 ? [OPS.constructPath, OPS.showText, OPS.shadingFill] : []
  const { fnArray } = await page.getOperatorList()
  return fnArray.some((operation) => pictures.includes(operation) || drawings.includes(operation))
}

function drawForModel(page: PDFPageProxy): Promise<Image> {
  const { width, height } = page.getViewport({ scale: 1 })
  return drawPage(page, MAX_EDGE / Math.max(width, height), 80)
}

export async function drawPage(page: PDFPageProxy, scale: number, quality: number): Promise<Image> {
  const { createCanvas } = await import('@napi-rs/canvas')
  const viewport = page.getViewport({ scale })
  const canvas = createCanvas(Math.round(viewport.width) || 1, Math.round(viewport.height) || 1)
  // pdf.js is typed for a browser, though it draws on this canvas under Node.
  await page.render({ canvas: canvas as never, viewport }).promise.catch((error: unknown) => {
    throw refusal(`The page is damaged, and cannot be drawn: ${flatten(messageOf(error))}`)
  })
  page.cleanup()
  return { media_type: 'image/jpeg', data: canvas.toBuffer('image/jpeg', quality).toString('base64') }
}
