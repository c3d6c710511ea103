import { withDocument } from './open-document'

const SCAN = '[A scanned page, which has no text.]'

export interface WholeText {
  /** It ends soon after `most` characters. Empty where the document has no words of its own. */
  text: string
  hasScans: boolean
}

/** All of a document as read_file words it, without pictures. */
export function wholeText(bytes: Uint8Array, kind: 'pdf' | 'office', most: number): Promise<WholeText> {
  return withDocument(bytes, kind, async (content) => {
    let text = ''
    let [hasScans, hasWords] = [false, false]
    for (let number = 1; number <= content.count && text.length <= most; number++) {
      // Telling a scan means decoding it, and one is enough to say so.
      const { heading, lines } = await content.section(number, { alone: true, textOnly: hasScans })
      if (heading) text += `--- ${heading} ---\n`
      for (const line of lines) {
        if (text.length > most) break
        hasScans ||= line.picture !== undefined
        hasWords ||= !line.remark && !line.picture
        text += `${line.picture ? SCAN : line.text}\n`
      }
    }
    return { text: hasWords ? text.trimEnd() : '', hasScans }
  })
}
