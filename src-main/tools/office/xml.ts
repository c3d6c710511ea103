import { SaxesParser } from 'saxes'
import { type LoomError, messageOf } from '../../errors'
import { refusal } from '../refusal'

/** By their names as written, prefix included. */
export type Attributes = Record<string, string | undefined>

/** Elements come by their local names, as programs differ in the prefixes that they write. */
export interface XmlVisitor {
  /** `end` is the position after the tag. */
  open?(name: string, attributes: Attributes, end: number): void
  text?(text: string): void
  close?(name: string, end: number): void
}

export interface XmlElement {
  attributes: Attributes
  start: number
  /** The positions of its content. Both equal `end` in `<empty/>`. */
  innerStart: number
  innerEnd: number
  end: number
}

export function damaged(why: string): LoomError {
  return refusal(
    `The file is damaged (${why}). Open it in its own program and save it again, or get a new copy.`,
  )
}

/** Entities that a document declares are never expanded. */
export function walkXml(xml: string, visitor: XmlVisitor): void {
  const parser = new SaxesParser()
  parser.on('opentag', (tag) => visitor.open?.(localName(tag.name), tag.attributes, parser.position))
  parser.on('closetag', (tag) => visitor.close?.(localName(tag.name), parser.position))
  if (visitor.text) {
    parser.on('text', visitor.text)
    parser.on('cdata', visitor.text)
  }
  parser.on('error', (error) => {
    throw damaged(`bad XML at ${messageOf(error)}`)
  })
  parser.write(xml).close()
}

/** The elements of one name, in the order in which they end. */
export function elementsOf(xml: string, wanted: string): XmlElement[] {
  const found: XmlElement[] = []
  const open: { attributes: Attributes; innerStart: number }[] = []
  walkXml(xml, {
    open(name, attributes, innerStart) {
      if (name === wanted) open.push({ attributes, innerStart })
    },
    close(name, end) {
      const element = name === wanted ? open.pop() : undefined
      if (!element) return
      const start = xml.lastIndexOf('<', element.innerStart - 1)
      const innerEnd = end === element.innerStart ? end : xml.lastIndexOf('<', end - 1)
      found.push({ ...element, start, innerEnd, end })
    },
  })
  return found
}

/** The `r:id` of an element, under any prefix. */
export function relationshipId(attributes: Attributes): string | undefined {
  return Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1]
}

export function isTrue(attribute: string | undefined): boolean {
  return attribute === '1' || attribute === 'true'
}

function localName(name: string): string {
  const colon = name.indexOf(':')
  return colon < 0 ? name : name.slice(colon + 1)
}
