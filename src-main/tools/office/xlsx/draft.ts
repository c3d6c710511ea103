import { posix } from 'node:path'
import { zipSync } from 'fflate'
import { keyOf, type OfficePackage, relationshipsPart } from '../package'
import { elementsOf } from '../xml'
import { mapElements, tag, withChild } from './patch-xml'
import { SheetXml } from './sheet-xml'

const CONTENT_TYPES = '[Content_Types].xml'

/** A workbook's package with changes. Every part that is not set keeps its bytes. */
export class Draft {
  readonly parts: OfficePackage
  private readonly changed = new Map<string, { name: string; content: string | SheetXml | undefined }>()

  constructor(parts: OfficePackage) {
    this.parts = parts
  }

  text(name: string): string {
    return this.changed.get(keyOf(name))?.content?.toString() ?? this.parts.text(name)
  }

  patch(name: string, change: (xml: string) => string): void {
    const before = this.text(name)
    const content = change(before)
    if (content !== before) this.changed.set(keyOf(name), { name, content })
  }

  sheet(name: string): SheetXml {
    const open = this.changed.get(keyOf(name))?.content
    const content = open instanceof SheetXml ? open : new SheetXml(this.text(name))
    this.changed.set(keyOf(name), { name, content })
    return content
  }

  /** Adds a part to the workbook, under a free name. */
  add(type: 'worksheet' | 'styles', content: string): { name: string; id: string } {
    const { main } = this.parts
    const folder = posix.dirname(main)
    const target = firstFree(
      (number) =>
        type === 'styles' ? `styles${number > 1 ? number : ''}.xml` : `worksheets/sheet${number}.xml`,
      (each) => this.parts.has(posix.join(folder, each)),
    )
    const name = posix.join(folder, target)
    const existing = elementsOf(this.text(relationshipsPart(main)), 'Relationship').map(
      ({ attributes }) => attributes,
    )
    const id = firstFree(
      (number) => `rId${number}`,
      (each) => existing.some(({ Id }) => Id === each),
    )
    const Type = `${this.relationshipNamespace}/${type}`
    const ContentType = `application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml`

    this.changed.set(keyOf(name), { name, content })
    this.patch(relationshipsPart(main), (xml) =>
      withChild(xml, 'Relationships', (prefix) =>
        tag(`${prefix}Relationship`, { Id: id, Type, Target: target }),
      ),
    )
    this.patch(CONTENT_TYPES, (xml) =>
      withChild(xml, 'Types', (prefix) => tag(`${prefix}Override`, { PartName: `/${name}`, ContentType })),
    )
    return { name, id }
  }

  /** Removes the parts that `owner` has of this type, and all that they lead to. */
  remove(owner: string, type: string): void {
    for (const { id, target } of this.parts.relationships(owner).filter((each) => each.type === type)) {
      const names = [
        target,
        relationshipsPart(target),
        ...this.parts.relationships(target).map((each) => each.target),
      ]
      for (const name of names) this.changed.set(keyOf(name), { name, content: undefined })
      this.patch(relationshipsPart(owner), (xml) =>
        mapElements(xml, 'Relationship', ({ attributes }) => (attributes.Id === id ? '' : undefined)),
      )
      this.patch(CONTENT_TYPES, (xml) =>
        mapElements(xml, 'Override', ({ attributes }) =>
          names.map(keyOf).includes(keyOf(attributes.PartName ?? '')) ? '' : undefined,
        ),
      )
    }
  }

  /** Strict workbooks have namespaces of their own. */
  get relationshipNamespace(): string {
    return this.parts.text('_rels/.rels').includes('purl.oclc.org')
      ? 'http://purl.oclc.org/ooxml/officeDocument/relationships'
      : 'http://schemas.openxmlformats.org/officeDocument/2006/relationships'
  }

  toBytes(): Uint8Array {
    const parts = this.parts.all()
    const spellings = new Map([...parts.keys()].map((name) => [keyOf(name), name]))
    for (const [key, { name, content }] of this.changed) {
      const xml = content?.toString().replace(/^(<\?xml[^>]*encoding=["'])utf-16/i, '$1UTF-8')
      if (xml === undefined) parts.delete(spellings.get(key) ?? name)
      else parts.set(spellings.get(key) ?? name, Buffer.from(xml))
    }
    // A fixed time, so that the same edit gives the same bytes.
    return zipSync(Object.fromEntries(parts), { level: 4, mtime: new Date(1980, 0, 2) })
  }
}

function firstFree(nameOf: (number: number) => string, isTaken: (name: string) => boolean): string {
  let number = 1
  while (isTaken(nameOf(number))) number++
  return nameOf(number)
}
