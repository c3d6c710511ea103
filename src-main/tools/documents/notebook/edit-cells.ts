import { counted } from '@shared/words'
import { toLf } from '../../../workspace/lines'
import { refusal } from '../../refusal'
import { type Cell, fingerprintOf, type Notebook, parseNotebook } from './format'
import { deleteCell, insertCell, NEW_NOTEBOOK, replaceCell } from './write-cells'

export interface CellEdit {
  action: 'replace' | 'insert' | 'delete'
  cell?: number
  cell_id?: string
  cell_type?: 'code' | 'markdown' | 'raw'
  source?: string
}

export interface EditedNotebook {
  text: string
  /** The cells before and after, as people read them. */
  before: string
  after: string
  /** Of the cell that was edited. */
  number: number
  notes: string[]
  /** The cells as the model knows them afterwards. */
  known: string[]
}

/** `known` is undefined where the model has no outdated picture of the cells. An empty text is a new notebook. */
export function editCells(given: string, edit: CellEdit, known: string[] | undefined): EditedNotebook {
  const original = given.trim() === '' ? NEW_NOTEBOOK : given
  const notebook = notebookOf(original)
  const { cells } = notebook
  const target = targetOf(notebook, edit)
  const old = cells[target]
  if (old && known) requireKnown(old, target, edit, known)

  const inserts = edit.action === 'insert'
  const index = inserts ? target + 1 : target
  const text = applied(original, notebook, edit, index)
  const now = notebookOf(text).cells
  const cell = edit.action === 'delete' ? undefined : now[index]

  const before = known ?? cells.map(fingerprintOf)
  const place = old && edit.cell_id && known ? known.indexOf(fingerprintOf(old)) : target
  const later = now.length > index + (cell ? 1 : 0) && edit.action !== 'replace'
  const notes = [
    inserts && cell?.id !== undefined && `Its id is ${cell.id}.`,
    edit.action === 'replace' &&
      old?.outputs.length !== cell?.outputs.length &&
      'Its old outputs were cleared.',
    later && `The numbers of the cells after it went ${inserts ? 'up' : 'down'} by one.`,
    `The notebook has ${counted(now.length, 'cell')}.`,
  ]
  return {
    text,
    before: readable(cells),
    after: readable(now),
    number: index + 1,
    notes: notes.filter((note) => note !== false),
    known: before.toSpliced(
      inserts ? place + 1 : place,
      inserts ? 0 : 1,
      ...(cell ? [fingerprintOf(cell)] : []),
    ),
  }
}

function notebookOf(text: string): Notebook {
  const notebook = parseNotebook(text)
  if (typeof notebook === 'string') throw refusal(`${notebook} Nothing was changed.`)
  return notebook
}

/** The index of the cell that the edit names. It is -1 for an insertion at the top. */
function targetOf({ cells }: Notebook, { action, cell, cell_id }: CellEdit): number {
  if (cell_id) {
    const found = cells.flatMap(({ id }, index) => (id === cell_id ? [index] : []))
    const index = cell ? found.find((each) => each === cell - 1) : found.length === 1 ? found[0] : undefined
    if (index !== undefined) return index
    if (found.length === 0)
      throw refusal(`No cell has the id ${cell_id}. Read the notebook for its numbers and ids.`)
    const numbers = found.map((each) => each + 1).join(' and ')
    throw refusal(`The id ${cell_id} belongs to cell ${numbers}. Name the cell by its number alone.`)
  }
  if (action === 'insert' && !cell) return cell === 0 || cells.length === 0 ? -1 : cells.length - 1
  if (!cell) throw refusal(`Give the cell to ${action}: its number, from 1, as cell, or its id as cell_id.`)
  if (cell <= cells.length) return cell - 1
  const way = action === 'insert' ? ' Leave cell out to add one at the end.' : ''
  throw refusal(`The notebook has ${counted(cells.length, 'cell')}, so there is no cell ${cell}.${way}`)
}

function requireKnown(
  target: Cell,
  index: number,
  { action, cell, cell_id }: CellEdit,
  known: string[],
): void {
  const fingerprint = fingerprintOf(target)
  if (cell_id ? action === 'insert' || known.includes(fingerprint) : !cell || known[index] === fingerprint)
    return
  throw refusal(
    `Cell ${index + 1} is not as you last read it: the cells have moved or changed since. ` +
      'Nothing was changed. Read the notebook again.',
  )
}

function applied(
  text: string,
  notebook: Notebook,
  { action, cell_type, source }: CellEdit,
  index: number,
): string {
  const old = notebook.cells[index]
  if (action === 'delete') return deleteCell(text, index)
  if (source === undefined && !(action === 'replace' && cell_type))
    throw refusal("Give the cell's whole text as source.")
  if (action === 'insert' || !old) return insertCell(text, notebook, index, cell_type ?? 'code', source ?? '')
  const type = cell_type ?? old.cell_type
  const same = type === old.cell_type && toLf(source ?? old.source) === toLf(old.source)
  return same ? text : replaceCell(text, old, index, type, source ?? old.source)
}

/** Without numbers, which an insertion would change all the way down. */
function readable(cells: Cell[]): string {
  const blocks = cells.map(({ cell_type, id, source, outputs, attachments }) => {
    const extras = [
      counted(outputs.length, 'output'),
      counted(Object.keys(attachments ?? {}).length, 'attachment'),
    ]
    const held = extras.filter((extra) => !extra.startsWith('0')).map((extra) => `[${extra}]\n`)
    return `# %% ${cell_type} cell${id ? ` ${id}` : ''}\n${toLf(source)}\n${held.join('')}\n`
  })
  return blocks.join('')
}
