import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { fileBench } from '../testing/file-bench'
import { addressOf } from './address'
import { openPackage } from './package'
import { spreadsheetTool } from './spreadsheet'
import { readWorkbook, SALES, workbookOf } from './testing/workbooks'
import { newWorkbook } from './xlsx/add-sheet'

const SHEET = 'xl/worksheets/sheet1.xml'

function workbook(bytes: Buffer = SALES, others = {}) {
  const bench = fileBench({ 'a.xlsx': bytes, ...others })
  const run = (args: object) => bench.run(spreadsheetTool, { path: 'a.xlsx', ...args })
  return {
    ...bench,
    run,
    set: (cell: string, value: unknown, sheet?: string) =>
      run({ action: 'update', sheet, set: [{ cell, value }] }),
    part: (name: string) => openPackage(bench.bytes('a.xlsx')).text(name),
    cells: (sheet = 0, path = 'a.xlsx') =>
      Object.fromEntries(
        readWorkbook(bench.bytes(path)).sheets[sheet]!.rows.flatMap(({ number: row, cells }) =>
          cells.map((cell) => [addressOf({ row, column: cell.column }), cell]),
        ),
      ),
  }
}

test('a read shows formulas and the other sheets, and a query leaves out the totals', async () => {
  const { run } = workbook()
  expect((await run({ action: 'read', sheet: 'key figures' })).text).toMatch(
    /2 \| Units \| 22 \{=SUM\(Sales!C4:C6\)\}[^]*"Old" \(hidden\)/,
  )
  const { details } = await run({
    action: 'query',
    group_by: 'Region',
    aggregate: { fn: 'sum', column: 'Amount' },
  })
  expect(details).toMatchObject({
    rows: [
      ['North', '30.7'],
      ['South', '3600.3'],
    ],
  })
})

test('the card of a read has the real header, and the rows under it', async () => {
  expect(
    (await workbook().run({ action: 'read', limit: 3, columns: ['Region', 'Units'] })).details,
  ).toMatchObject({
    columns: ['row', 'Region', 'Units'],
    rows: [['4', 'North', '12']],
  })
})

test('text that looks like a formula stays text, and the model hears how to give one', async () => {
  const { run, set, cells } = workbook()
  expect((await set('G1', '=A1*2')).text).toContain('Stored as text: G1')
  expect(cells().G1).toMatchObject({ type: 'text', value: '=A1*2' })
  expect((await run({ action: 'create', path: 'b.xlsx', rows: [['=1+1']] })).text).toContain(
    'Stored as text: A1',
  )
})

describe('an update', () => {
  test('is previewed, and keeps the style and every other part', async () => {
    const { set, cells, bytes, prepare } = workbook()
    const { preview } = await prepare(spreadsheetTool, {
      action: 'update',
      path: 'a.xlsx',
      set: { cell: 'D4', value: 3 },
    })
    expect(preview).toMatchObject({ lines: expect.arrayContaining(['D4: $2.50 → 3']) })
    await set('D4', 3)
    expect(cells().D4?.text).toBe('$3.00')
    const [before, after] = [openPackage(SALES).all(), openPackage(bytes('a.xlsx')).all()]
    expect([...after.keys()]).toEqual([...before.keys()])
    expect(
      [...before].filter(([name, part]) => Buffer.compare(part, after.get(name)!)).map(([name]) => name),
    ).toEqual([SHEET])
  })

  test('takes the result from just the formulas that it reaches', async () => {
    const { set, cells, run } = workbook()
    const stale = (sheet: number) =>
      Object.keys(cells(sheet)).filter((address) => cells(sheet)[address]?.type === 'uncalculated')
    await set('C5', 4)
    expect([stale(0), stale(1)]).toEqual([
      ['E5', 'C7', 'E7'],
      ['B2', 'B3'],
    ])
    await expect(run({ action: 'query', aggregate: { fn: 'sum', column: 'Amount' } })).rejects.toThrow(
      /E5 is a formula with no result \("=.*from its inputs with query or calculator.*skip_invalid/,
    )
    await set('B5', 0.3, 'Key figures')
    expect(stale(1)).toContain('B4')
  })

  test.each(['', 'x'])(
    'keeps a shared formula whose first cell it replaces, with the prefix "%s"',
    async (prefix) => {
      const rows =
        '<row><c><v>1</v></c><c><f t="shared" si="0" ref="B1:B2">A1*2</f><v>2</v></c></row><row><c><v>2</v></c><c><f t="shared" si="0"/><v>4</v></c><c><f>INDIRECT("B1")</f><v>2</v></c></row>'
      const { set, cells, part } = workbook(workbookOf(rows, { prefix }))
      await set('B1', { date: '2024-03-01' })
      expect(cells()).toMatchObject({
        B1: { value: '2024-03-01' },
        B2: { formula: 'A2*2', value: 4 },
        C2: { type: 'uncalculated' },
      })
      expect(part('xl/workbook.xml')).toContain(`<${prefix && 'x:'}calcPr fullCalcOnLoad="1"/>`)
    },
  )

  test('renames the column of a table with its header', async () => {
    const { set, part } = workbook()
    await set('A3', 'Area')
    expect(part('xl/tables/table1.xml')).toContain('name="Area"')
  })

  test.each([
    ['merged cell A1:E1', SALES, 'B1', 1],
    ['Formulas use the name "Units"', SALES, 'C3', 'Count'],
    ['without its partner', SALES, 'G1', { formula: 'SUM(A1' }],
    ['semicolon', SALES, 'G1', { formula: 'IF(A1;1;2)' }],
    ['is locked', workbookOf('', { after: '<sheetProtection sheet="1"/>' }), 'A1', 1],
    [
      'one array formula',
      workbookOf('<row><c><f t="array" ref="A1:B1">{1,2}</f><v>1</v></c><c><v>2</v></c></row>'),
      'B1',
      1,
    ],
  ])('is refused: %s', async (why, bytes, cell, value) => {
    await expect(workbook(bytes).set(cell, value)).rejects.toThrow(why)
  })

  test('goes into a copy while the workbook is open in Excel', async () => {
    const { set, cells, bytes } = workbook(SALES, { '~$a.xlsx': '' })
    expect((await set('C4', 1)).text).toContain('open in another program')
    expect(bytes('a.xlsx')).toEqual(SALES)
    expect(cells(0, 'a (edited).xlsx').C4?.value).toBe(1)
  })

  test('goes into an unsigned copy of a signed workbook', async () => {
    const links =
      '<Relationships><Relationship Id="a" Type="x/officeDocument" Target="xl/workbook.xml"/><Relationship Id="b" Type="x/origin" Target="_xmlsignatures/origin.sigs"/></Relationships>'
    const { set, bytes } = workbook(
      workbookOf('', { parts: { '_rels/.rels': links, '_xmlsignatures/origin.sigs': '' } }),
    )
    expect((await set('A1', 1)).text).toContain('digitally signed')
    expect(openPackage(bytes('a (edited).xlsx')).names.join()).not.toContain('signatures')
  })
})

describe('added rows', () => {
  test('join the table above its totals, and all that refers to it follows', async () => {
    const { run, cells, part } = workbook()
    await run({ action: 'add_rows', rows: [['East', { date: '2024-04-01' }, 2, 5], ['West']] })
    expect(cells()).toMatchObject({
      B7: { value: '2024-04-01' },
      D7: { text: '$5.00' },
      E8: { formula: cells().E4!.formula },
      A9: { value: 'Total' },
      C9: { type: 'uncalculated' },
      A12: { value: 'Checked in April' },
    })
    expect(cells(1).B2).toMatchObject({ formula: 'SUM(Sales!C4:C8)', type: 'uncalculated' })
    expect(part('xl/tables/table1.xml')).toMatch(/ref="A3:E9".*ref="A3:E8"/)
    expect(part('xl/charts/chart1.xml')).toContain('Sales!$C$4:$C$8')
    expect(part('xl/comments1.xml')).toContain('ref="A12"')
    expect(part('xl/drawings/drawing1.xml')).toContain('<xdr:row>13<')
    expect(part(SHEET)).toContain('sqref="C4:C8"')
  })

  test('widen a total and a share of it, but not a running sum', async () => {
    const record = (row: number) => [
      'x',
      row,
      { formula: `SUM(B$2:B${row})` },
      { formula: `B${row}/SUM(B$2:B$3)+B$4` },
    ]
    const rows = [['Item', 'N', 'So far', 'Share'], record(2), record(3), ['All', { formula: 'SUM(B2:B3)' }]]
    const { run, cells } = workbook(Buffer.from(newWorkbook('Data', rows)))
    const { text } = await run({ action: 'add_rows', rows: [['y', '12']] })
    expect(cells()).toMatchObject({
      B5: { formula: 'SUM(B2:B4)' },
      C3: { formula: 'SUM(B$2:B3)' },
      D3: { formula: 'B3/SUM(B$2:B$4)+B$5' },
    })
    expect(text).toMatch(/not copied down in column C, D[^]*Stored as text among numbers or dates: B4/)
  })
})

describe('creating', () => {
  test('keeps text as text, and writes a formula only when asked', async () => {
    const { run, cells } = workbook()
    const texts = ['007', '12345678901234567890', '1-2', '=SUM(A1)', '+1', '@x']
    await run({
      action: 'create',
      path: 'b.xlsx',
      rows: [[...texts, 1.5, true, { formula: '=xlookup("ifs(",A:A,B:B)' }]],
    })
    expect(Object.values(cells(0, 'b.xlsx')).map(({ value, formula }) => formula ?? value)).toEqual([
      ...texts,
      1.5,
      true,
      '_xlfn.XLOOKUP("ifs(",A:A,B:B)',
    ])
  })

  test('any text reads back the same', () => {
    const unit = fc.constantFrom(
      '_x0041_',
      '_',
      '<',
      '&',
      '"',
      '\r',
      '\n',
      ' ',
      '\0',
      '\ud800',
      '😀',
      '$&',
      'a',
    )
    fc.assert(
      fc.property(fc.array(fc.string({ unit, minLength: 1 }), { minLength: 1 }), (texts) => {
        expect(
          readWorkbook(newWorkbook('S', [texts])).sheets[0]!.rows[0]!.cells.map(({ value }) => value),
        ).toEqual(texts)
      }),
      { seed: 1, numRuns: 50 },
    )
  })

  test('adds a sheet to a workbook, but never replaces one that holds more', async () => {
    const { run, bytes } = workbook()
    await run({ action: 'create', sheet: 'R&D', rows: [['a']] })
    expect(readWorkbook(bytes('a.xlsx')).sheets.map(({ name }) => name)).toEqual([
      'Sales',
      'Key figures',
      'Old',
      'R&D',
    ])
    await expect(run({ action: 'create', sheet: 'sales', rows: [['a']] })).rejects.toThrow(
      'would lose the rest',
    )
    await expect(run({ action: 'create', sheet: 'a/b', rows: [['a']] })).rejects.toThrow(
      'cannot name a sheet',
    )
  })

  test('from a CSV file gives numbers, and leaves codes as text', async () => {
    const { run, cells } = workbook(SALES, { 'a.csv': 'Id;Price\n007;1,50\n12;2\n' })
    await run({ action: 'query', path: 'a.csv', save_to: 'b.xlsx' })
    expect(Object.values(cells(0, 'b.xlsx')).map(({ value }) => value)).toEqual([
      'Id',
      'Price',
      '007',
      1.5,
      '12',
      2,
    ])
  })
})
