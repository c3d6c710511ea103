import { parse } from 'node:path'
import type { ExportedDeliverable, ExportFormat } from '@shared/deliverables'
import { isOffLimits } from '../../policy/decide'
import { documentKind } from '../../tools/files/file-kind'
import { loadPictures } from '../../tools/office/document/pictures'
import type { Engine } from '../engine'
import { policyOf } from '../permissions/session-policy'
import type { DeliverableFile } from './files'

/** Makes a PDF of a page that loads nothing. */
export type PrintPdf = (html: string, signal: AbortSignal) => Promise<Uint8Array>

const TEXT_ONLY = 'It holds the text of the document, without its layout and pictures.'

export async function exportDeliverable(
  engine: Engine,
  { task, absolute, bytes }: DeliverableFile,
  format: ExportFormat,
  printPdf: PrintPdf | undefined,
): Promise<ExportedDeliverable> {
  const { base, name, ext } = parse(absolute)
  const file_name = `${name}.${format}`
  const isAlready = ext.toLowerCase() === `.${format}` && documentKind(bytes, base) !== undefined
  if (isAlready) return { file_name, content: fileOf(bytes), notes: [] }

  const { id, workspace, permission_mode: mode, grants } = task
  const signal = engine.closing
  const offload = engine.threads.offloadFor(signal)
  const { markdown, text_only } = await offload('deliverables', 'markdownOf', { name: base, bytes })
  // A model wrote the text, so it may not draw in a picture that the model may not read.
  const setup = await engine.configs.load(workspace)
  const policy = await policyOf(engine, { id, workspace, mode, grants }, setup, undefined)
  const { pictures, notes } = await loadPictures(markdown, absolute, {
    ...{ workspace, signal, offload },
    isOffLimits: (path, root) => isOffLimits(policy, 'read_file', path, root),
  })
  if (text_only) notes.unshift(TEXT_ONLY)

  if (format === 'docx')
    return { file_name, content: fileOf(await offload('office', 'toDocx', markdown, pictures)), notes }
  const html = await offload('deliverables', 'toHtml', markdown, name, pictures)
  return {
    file_name,
    content: printPdf ? fileOf(await printPdf(html, signal)) : { type: 'page', html },
    notes,
  }
}

function fileOf({ buffer, byteOffset, length }: Uint8Array): ExportedDeliverable['content'] {
  return { type: 'file', base64: Buffer.from(buffer, byteOffset, length).toString('base64') }
}
