import { flatten } from '../../workspace/lines'
import { tableLines } from '../files/words'
import type { OfficePackage } from '../office/package'
import { type Content, linesOf, plainText, remark, type Section } from './content'
import { childAt, findAll, relatedTrees, type Tag, treeOf } from './xml-tree'

const TITLES = ['title', 'ctrTitle']
/** Placeholders that only repeat what the layout says. */
const FURNITURE = ['sldNum', 'dt', 'sldImg']
const MAX_DEPTH = 8

/** The target of a slide's relationship, by its id. */
type Targets = Map<string | undefined, string>

export function readSlides(parts: OfficePackage): Content {
  const targets = targetsOf(parts, parts.main)
  const ids = childAt(treeOf(parts.text(parts.main)), 'sldIdLst')?.children ?? []
  return {
    unit: 'slide',
    count: ids.length,
    section: (number) =>
      readSlide(parts, targets.get(ids[number - 1]?.attributes.id) ?? '', `Slide ${number} of ${ids.length}`),
  }
}

function targetsOf(parts: OfficePackage, part: string): Targets {
  return new Map(parts.relationships(part).map(({ id, target }) => [id, target]))
}

function readSlide(parts: OfficePackage, part: string, heading: string): Section {
  const slide = treeOf(parts.text(part))
  const targets = targetsOf(parts, part)
  const shapes = findAll(slide, 'sp', 'graphicFrame', 'pic')
  const isTitle = (shape: Tag): boolean => TITLES.includes(roleOf(shape))
  const notes = relatedTrees(parts, part, 'notesSlide')
    .flatMap((page) => findAll(page, 'sp'))
    .filter((shape) => roleOf(shape) === 'body')
    .flatMap((shape) => paragraphsOf(shape))
  const comments = relatedTrees(parts, part, 'comments').flatMap((list) => findAll(list, 'text', 'txBody'))
  const texts = [
    ...shapes
      .filter(isTitle)
      .map(oneLine)
      .filter(Boolean)
      .map((title) => `# ${title}`),
    ...shapes.filter((shape) => !isTitle(shape)).flatMap((shape) => shapeLines(shape, parts, targets)),
    ...notes.map((note) => `[Speaker notes: ${note}]`),
    ...comments.map((comment) => `[Comment: ${oneLine(comment) || flatten(comment.text)}]`),
  ]
  return {
    heading: ['0', 'false'].includes(slide.attributes.show ?? '') ? `${heading} (hidden)` : heading,
    lines: texts.length > 0 ? linesOf(plainText(texts.join('\n'))) : [remark('This slide has no text.')],
  }
}

function roleOf(shape: Tag): string {
  return childAt(shape, 'nvSpPr', 'nvPr', 'ph')?.attributes.type ?? ''
}

function shapeLines(shape: Tag, parts: OfficePackage, targets: Targets): string[] {
  if (shape.name === 'sp') return FURNITURE.includes(roleOf(shape)) ? [] : paragraphsOf(shape, targets)
  const [inner] = findAll(shape, 'tbl', 'chart', 'relIds')
  if (inner?.name === 'tbl')
    return tableLines(findAll(inner, 'tr').map((row) => findAll(row, 'tc').map(oneLine)))
  const part = inner && targets.get(inner.attributes.dm ?? inner.attributes.id)
  if (part !== undefined && parts.has(part)) {
    const tree = treeOf(parts.text(part))
    return inner?.name === 'chart' ? chartLines(tree) : paragraphsOf(tree)
  }
  const description = flatten(findAll(shape, 'cNvPr')[0]?.attributes.descr ?? '')
  return [`[Picture${description && `: ${description}`}]`]
}

function paragraphsOf(shape: Tag | undefined, targets?: Targets): string[] {
  return findAll(shape, 'p').flatMap((paragraph) => {
    const runs = findAll(paragraph, 'r', 'fld', 'br').map((run) => {
      const text = run.name === 'br' ? '\n' : (childAt(run, 't')?.text ?? '')
      const address = targets?.get(childAt(run, 'rPr', 'hlinkClick')?.attributes.id)
      return address?.includes(':') && address !== text ? `[${text}](${address})` : text
    })
    const text = runs.join('').trim()
    const depth = Math.min(MAX_DEPTH, Number(childAt(paragraph, 'pPr')?.attributes.lvl))
    return text === '' ? [] : [depth > 0 ? `${'  '.repeat(depth)}- ${text}` : text]
  })
}

function oneLine(shape: Tag | undefined): string {
  return flatten(paragraphsOf(shape).join(' '))
}

/** A chart keeps a copy of the numbers that it shows. */
function chartLines(chart: Tag): string[] {
  const title = oneLine(childAt(chart, 'chart', 'title'))
  const series = findAll(chart, 'ser').map((each) => {
    const [labels, values] = [findAll(each, 'cat', 'xVal'), findAll(each, 'val', 'yVal')].map(
      ([axis]) =>
        new Map(
          findAll(axis, 'pt')
            .reverse()
            .map((point) => [point.attributes.idx, childAt(point, 'v')?.text]),
        ),
    )
    const points = [...(values ?? [])]
      .reverse()
      .map(([index, value]) => [labels?.get(index), value].filter(Boolean).join(' = '))
    return `${findAll(childAt(each, 'tx'), 'v')[0]?.text ?? 'Series'}: ${points.join('; ')}`
  })
  return [`[Chart${title && `: ${title}`}]`, ...series]
}
