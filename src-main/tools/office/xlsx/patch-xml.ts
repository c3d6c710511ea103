import { type Attributes, damaged, elementsOf, walkXml, type XmlElement } from '../xml'

const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\n': '&#10;',
  '\r': '&#13;',
  '\t': '&#9;',
}
const NOT_IN_XML = /_(?=x[\da-fA-F]{4}_)|[\0-\x08\x0b-\x1f\ufffe\uffff]|\p{Surrogate}/gu

export function escapeXml(text: string): string {
  return text.replace(/[&<>"\n\r\t]/g, (character) => ENTITIES[character] ?? character)
}

/** A workbook writes what XML cannot hold as `_x0007_`. */
export function escapeText(text: string): string {
  const code = (character: string): string =>
    character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')
  return escapeXml(text.replace(NOT_IN_XML, (character) => `_x${code(character)}_`))
}

export function tag(name: string, attributes: Attributes, inner = ''): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${escapeXml(value)}"`,
  )
  return `<${name}${written.join('')}${inner === '' ? '/>' : `>${inner}</${name}>`}`
}

export function required(xml: string, name: string): XmlElement {
  const [element] = elementsOf(xml, name)
  if (!element) throw damaged(`it has no ${name}`)
  return element
}

export function innerOf(xml: string, { innerStart, innerEnd }: XmlElement): string {
  return xml.slice(innerStart, innerEnd)
}

/** Such as `x:`, or nothing. */
export function prefixOf(xml: string, element: XmlElement): string {
  return nameOf(xml, element).replace(/[^:]*$/, '')
}

export function replaced(xml: string, { start, end }: XmlElement, text: string): string {
  return xml.slice(0, start) + text + xml.slice(end)
}

/** The element with these attributes changed, and with other content if that is given. */
export function rewritten(
  xml: string,
  element: XmlElement,
  changed: Attributes,
  inner = innerOf(xml, element),
): string {
  return tag(nameOf(xml, element), { ...element.attributes, ...changed }, inner)
}

/** Adds a last child, which is made with its parent's prefix. */
export function withChild(
  xml: string,
  parent: string,
  child: (prefix: string) => string,
  changed: Attributes = {},
): string {
  const element = required(xml, parent)
  return replaced(
    xml,
    element,
    rewritten(xml, element, changed, innerOf(xml, element) + child(prefixOf(xml, element))),
  )
}

/** Replaces each element of a name for which `change` gives a text. They must not be nested. */
export function mapElements(
  xml: string,
  name: string,
  change: (element: XmlElement) => string | undefined,
): string {
  if (!xml.includes(name)) return xml
  let result = ''
  let done = 0
  for (const element of elementsOf(xml, name)) {
    const text = change(element)
    if (text === undefined) continue
    result += xml.slice(done, element.start) + text
    done = element.end
  }
  return result + xml.slice(done)
}

export function textOf(xml: string, element: XmlElement): string {
  let text = ''
  walkXml(xml.slice(element.start, element.end), { text: (piece) => (text += piece) })
  return text
}

function nameOf(xml: string, { start, innerStart }: XmlElement): string {
  return /[^<\s/>]+/.exec(xml.slice(start, innerStart))?.[0] ?? ''
}
