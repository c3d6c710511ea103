import type { ExportFormat } from '@shared/deliverables'
import { call } from '../client/call'
import { saveFile } from '../ui/save-file'

const PRINT_HINT = 'Choose “Save as PDF” in the print dialog.'

let printed: HTMLIFrameElement | undefined

/** Gives what the user should know about the export. */
export async function exportDeliverable(
  task_id: string,
  path: string,
  format: ExportFormat,
): Promise<string[]> {
  const { file_name, content, notes } = await call('deliverables.export', { task_id, path, format })
  if (content.type === 'page') {
    printPage(content.html)
    return [PRINT_HINT, ...notes]
  }
  saveFile(file_name, bytesOf(content.base64))
  return notes
}

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64)
  const bytes = new Uint8Array(text.length)
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at)
  return bytes
}

/** The frame may run no script. It stays until the next print, as not every browser says when it is done with it. */
function printPage(html: string): void {
  const frame = document.createElement('iframe')
  frame.className = 'offscreen'
  frame.tabIndex = -1
  frame.ariaHidden = 'true'
  frame.sandbox.add('allow-same-origin', 'allow-modals')
  frame.srcdoc = html
  frame.addEventListener('load', () => frame.contentWindow?.print(), { once: true })
  printed?.remove()
  printed = document.body.appendChild(frame)
}
