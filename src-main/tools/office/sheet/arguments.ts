import { z } from 'zod'
import { Count, Flag, PathArgument } from '../../files/arguments'

const DayOrTime = z.union([z.iso.date(), z.iso.datetime({ local: true })])
const IsoDate = z
  .string()
  .refine(
    (text) => DayOrTime.safeParse(text).success && !text.endsWith('Z'),
    'Write a date as 2024-03-01 or 2024-03-01T09:30:00',
  )

const ExactNumber = z
  .number()
  .refine(
    (number) => Math.abs(number) < 1e15,
    'A spreadsheet keeps 15 digits. Give a longer number as a string',
  )

const Value = z.union([
  z.string(),
  ExactNumber,
  z.boolean(),
  z.null(),
  z.object({ formula: z.string().min(1) }),
  z.object({ date: IsoDate }),
])
/** A `decimal` is a result of Loom's own, with every digit. */
export type Value = z.infer<typeof Value> | { decimal: string }

/** Models often give one item where a list is asked for. */
function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[] | undefined> {
  return z.preprocess((given) => [given].flat(), z.array(item)).optional()
}

const Condition = z.strictObject({
  column: z.string(),
  op: z.enum(['=', '!=', '>', '>=', '<', '<=', 'contains', 'empty', 'not_empty']),
  value: z.union([z.string(), z.number(), z.boolean()]).optional(),
})
export type Condition = z.infer<typeof Condition>

const Aggregate = z.strictObject({
  fn: z.enum(['sum', 'avg', 'min', 'max', 'count']),
  column: z.string().optional(),
})
export type Aggregate = z.infer<typeof Aggregate>

/** A null `value` arrives as none, so a misspelt key must not pass for the wish to clear a cell. */
const Assignment = z.strictObject({
  cell: z.string().optional(),
  column: z.string().optional(),
  value: Value.optional(),
})
export type Assignment = z.infer<typeof Assignment>

const Fields = z.strictObject({
  action: z.enum(['read', 'query', 'create', 'add_rows', 'update']),
  path: PathArgument,
  sheet: z.string().optional().describe('create adds it to the workbook'),
  rows: z.array(z.array(Value)).optional().describe('create (header first), add_rows'),
  set: listOf(Assignment).describe('update: {cell:"B7",value}, or {column,value} with where. null clears'),
  where: listOf(Condition),
  columns: listOf(z.string()).describe('To show; for add_rows, to fill'),
  group_by: listOf(z.string()).describe('Columns, or month(Column), year(Column)'),
  aggregate: listOf(Aggregate),
  sort: listOf(z.strictObject({ column: z.string(), descending: Flag.optional() })),
  offset: Count.optional().describe('First row, from 1'),
  limit: Count.optional(),
  save_to: z.string().optional().describe('query: file for the result'),
  header_row: Count.optional(),
  decimal: z.enum(['.', ',']).optional(),
  date_order: z.enum(['dmy', 'mdy']).optional(),
  skip_invalid: Flag.optional(),
  include_totals: Flag.optional(),
})

const WithRecords = z.looseObject({
  action: z.string(),
  rows: z.array(z.record(z.string(), z.unknown())).min(1),
})

/** Rows given as objects become lists under their keys. */
function withRowsAsLists(given: unknown): unknown {
  const args = WithRecords.safeParse(given).data
  if (!args) return given
  const columns = [...new Set(args.rows.flatMap((row) => Object.keys(row)))]
  const rows = args.rows.map((row) => columns.map((name) => (Object.hasOwn(row, name) ? row[name] : null)))
  return { ...args, columns, rows }
}

export const SpreadsheetArguments = z.preprocess(withRowsAsLists, Fields)
export type SpreadsheetArguments = z.infer<typeof Fields>
