import { flatten } from '../../../workspace/lines'
import { childAt, findAll, type Tag, valueAt } from '../xml-tree'

/** What the words of a paragraph refer to. */
export interface Surroundings {
  linkTo(id: string | undefined): string | undefined
  /** The mark of a footnote or an endnote. */
  noteMark(reference: Tag): string
  /** Takes what is shown after the paragraph: a comment's reference, or a text box. */
  aside(tag: Tag): void
  tracked(change: string): void
}

const CHARACTERS = new Map(Object.entries({ tab: '\t', ptab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' }))
const CHANGES = new Map(
  Object.entries({ ins: 'inserted', del: 'deleted', moveTo: 'moved here', moveFrom: 'moved away' }),
)
/** In half points. */
const RAISED = 6
const PROPERTIES = /Pr$|^rt$/

/** The text as it reads with every tracked change accepted. */
export function inlineText(tag: Tag, around: Surroundings): string {
  const { name, attributes } = tag
  const inner = (): string => tag.children.map((child) => inlineText(child, around)).join('')
  const change = CHANGES.get(name)
  if (change) {
    const text = inner()
    if (text !== '')
      around.tracked(`${attributes.author || 'someone'} ${change} "${text.replace(/\s/g, ' ')}"`)
    return name === 'ins' || name === 'moveTo' ? text : ''
  }
  switch (name) {
    case 't':
    case 'delText':
      return tag.text
    case 'r':
      return formatted(inner(), childAt(tag, 'rPr'))
    case 'hyperlink': {
      const [text, address] = [inner(), around.linkTo(attributes.id)]
      return address && address !== text ? `[${text}](${address})` : text
    }
    case 'instrText':
      return /HYPERLINK\s+"([^"]+)"/.exec(tag.text)?.[1]?.replace(/.+/, '<$&> ') ?? ''
    case 'checkBox':
      return isOn(childAt(tag, 'checked') ?? childAt(tag, 'default')) ? '☒' : '☐'
    case 'f':
      return `(${tag.children
        .filter((child) => child.name !== 'fPr')
        .map((child) => inlineText(child, around))
        .join(')/(')})`
    case 'sup':
    case 'sub':
      return tag.children.length > 0 ? `${name === 'sup' ? '^' : '_'}(${inner()})` : ''
    case 'footnoteReference':
    case 'endnoteReference':
      return around.noteMark(tag)
    case 'commentReference':
      around.aside(tag)
      return ''
    case 'drawing':
    case 'pict':
    case 'object':
      return drawing(tag, around)
    default:
      return CHARACTERS.get(name) ?? (PROPERTIES.test(name) ? '' : inner())
  }
}

/** Only what changes the meaning is marked, so that a search finds a phrase with a bold word in it. */
function formatted(text: string, properties: Tag | undefined): string {
  if (text.trim() === '') return text
  if (isOn(childAt(properties, 'vanish'))) return `[hidden: ${text}]`
  if (isOn(childAt(properties, 'strike')) || isOn(childAt(properties, 'dstrike'))) return `~~${text}~~`
  const raised =
    valueAt(properties, 'vertAlign') === 'superscript' || Number(valueAt(properties, 'position')) >= RAISED
  return raised && /^[-−]?\d/.test(text) ? `^${text}` : text
}

function drawing(tag: Tag, around: Surroundings): string {
  const boxes = findAll(tag, 'txbxContent')
  for (const box of boxes) around.aside(box)
  if (boxes.length > 0) return ''
  const kind = findAll(tag, 'chart').length > 0 ? 'Chart' : 'Picture'
  const description = flatten(findAll(tag, 'docPr')[0]?.attributes.descr ?? '')
  return `[${kind}${description && `: ${description}`}]`
}

function isOn(flag: Tag | undefined): boolean {
  return flag !== undefined && !['0', 'false', 'off'].includes(flag.attributes.val ?? '')
}
