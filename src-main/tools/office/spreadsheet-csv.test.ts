import { writeFileSync } from 'node:fs'
import fc from 'fast-check'
import iconv from 'iconv-lite'
import { describe, expect, test } from 'vitest'
import { fileBench } from '../testing/file-bench'
import { parseCsv, rowsOfCsv } from './csv/parse-csv'
import { editCsv } from './csv/write-csv'
import { planRows } from './sheet/edit'
import { spreadsheetTool } from './spreadsheet'

const PLAIN = 'Region,Amount\nNorth,1200.10\nSouth,-5\nNorth,0.20\n'
const SUM = { action: 'query', aggregate: [{ fn: 'sum', column: 'Amount' }] }

function csv(content: string | Buffer, overrides = {}) {
  const bench = fileBench({ 'a.csv': content }, overrides)
  const run = (args: object) => bench.run(spreadsheetTool, { path: 'a.csv', ...args })
  const rows = async (args: object) => {
    const { details } = await run({ action: 'query', ...args })
    return details?.type === 'table' ? details.rows : []
  }
  return { ...bench, run, rows }
}

describe('the sum is the same for a file', () => {
  test.each([
    ['that is plain', PLAIN],
    ['with a BOM and mixed endings', '\ufeffRegion,Amount\r\nNorth,1200.10\rSouth,-5\nNorth,0.20'],
    ['in UTF-16 with tabs', iconv.encode(PLAIN.replaceAll(',', '\t'), 'utf16le', { addBOM: true })],
    [
      'in Windows-1252',
      iconv.encode('Région;Amount\nCôte d’Azur;1.200,10 €\nSüd;-5 €\nÎle;0,20 €\n', 'win1252'),
    ],
    ['with a sep= line', `sep=|\n${PLAIN.replaceAll(',', '|')}`],
    [
      'with titles, gaps, totals and a footnote',
      'Sales\nBy:,Accounts\n\nRegion,Amount,Note\nNorth,1200.10,\n\nSouth,-5,x\nNorth,0.20,\nTotal,1195.30,\n\nSource: ledger\n',
    ],
    [
      'with subtotals',
      'Region,Item,Amount\nNorth,a,1200.10\nNorth,b,0.20\nNorth total,,1200.30\nSouth,a,-5\nSubtotal,,-5\n',
    ],
    ['with totals that have no label', `${PLAIN},1195.30\n`],
    ['whose last id is the sum of the others', 'Id,Amount,Note\n1,1200.10,a\n2,-5,b\n3,0.20,\n'],
    ['with wide digits', 'Region,Amount\nNorth,１２００．１０\nSouth,-5\nNorth,0.20\n'],
    ['with a firm named Total', 'Firm,Amount\nTotal Energy,1200.10\nB,-5\nC,0.20\n'],
    ['as an accountant writes it', 'Region,Amount\nNorth,"$1,200.10"\nSouth,($5.00)\nNorth,20%\n'],
    ['with spaces and a trailing minus', 'Region ; Amount \nNorth ; 1\u202f200,10\nSouth ; 5-\nNorth ; ,2\n'],
    ['with one column of decimal commas', 'Amount\n1200,10\n-5\n0,20\n'],
    [
      'with a repeated header',
      'Region,Amount\nNorth,1200.10\nRegion,Amount\nSouth,-5\n"North,\n""far""",0.20\n',
    ],
    [
      'with the balances of a bank',
      'Tag;Text;Art;Amount\n01.01.2024;Anfangssaldo;;100,00\n02.01.2024;a;x;1.200,10\n03.01.2024;b;x;-5,00\n04.01.2024;c;x;0,20\nKontostand;31.01.2024;;1.295,30\n',
    ],
    [
      'with a shop named New Balance',
      'Day,Payee,Amount\n2024-01-01,Opening balance,\n2024-01-02,a,1200.10\n2024-01-03,b,0.20\n2024-01-04,New Balance,-5\n',
    ],
    ['whose first column has no name', ',Amount\n0,1200.10\n1,-5\n2,0.20\n'],
  ])('%s', async (_, content) => {
    expect(await csv(content).rows(SUM)).toEqual([['1195.3']])
  })
})

describe('a query never guesses', () => {
  test('at a decimal mark', async () => {
    const { rows } = csv('Region;Amount\nNorth;1.234\nSouth;2\n')
    await expect(rows(SUM)).rejects.toThrow('B2 ("1.234") could be 1.234 or 1234')
    expect(await rows({ ...SUM, decimal: ',' })).toEqual([['1236']])
  })

  test('at the order of day and month', async () => {
    const where = [{ column: 'Day', op: '<', value: '2024-02-01' }]
    await expect(csv('Day,N\n01/02/2024,1\n').rows({ where })).rejects.toThrow('date_order')
    expect(await csv('Day,N\n01/02/2024,1\n02/13/2024,2\n').rows({ where })).toEqual([
      ['2', '01/02/2024', '1'],
    ])
  })

  test.each([
    ['East,n/a', 'B5 ("n/a") is not a number'],
    ['East,1,000', 'row 5 has more values'],
  ])('at the row %s', async (row, why) => {
    const { run } = csv(`${PLAIN}${row}\n`)
    await expect(run(SUM)).rejects.toThrow(why)
    const { text } = await run({ ...SUM, skip_invalid: true })
    expect(text).toContain('1195.3')
    expect(text).toContain(why)
  })

  test('and says what it left out or mixed', async () => {
    const { text } = await csv('Region,Amount\nA,$1\nB,€2\nC,\nTotal,3\n').run(SUM)
    expect(text).toMatch(/Empty cells[^]*mixes \$, €[^]*totals: row 5/)
  })

  test.each([
    ['Region,Amount\n"North,1\nSouth,2\n', {}, 'quote opens in row 2'],
    [PLAIN, { columns: ['Sum'] }, '"Region", "Amount"'],
    ['Day\n2024-02-01\n', { where: { column: 'month(Day)', op: '=', value: 2 } }, 'such as 2024-03'],
    ['Amount,Amount\n1,2\n', SUM, 'A or B'],
    [PLAIN, { action: 'read', sort: [{ column: 'Amount' }] }, 'goes with the action query'],
  ])('at what %j means', async (content, args, why) => {
    await expect(csv(content).rows(args)).rejects.toThrow(why)
  })
})

describe('a query', () => {
  const ORDERS =
    'Id,Day,Region,Amount\n007,2024-01-05,North,10\n7,2024-01-31 18:00,South,9.5\n8,2024-02-01,north,0.1\n9,2024-02-02,East,\n'

  test('filters, groups, sorts and limits', async () => {
    const aggregate = ['sum', 'avg', 'min', 'max', 'count'].map((fn) => ({ fn, column: 'amount' }))
    const { rows } = csv(ORDERS)
    expect(
      await rows({ group_by: 'Region', aggregate, sort: { column: 'sum', descending: true }, limit: 1 }),
    ).toEqual([['North', '10.1', '5.05', '0.1', '10', '2']])
    expect(await rows({ group_by: 'month(Day)' })).toEqual([
      ['2024-01', '2'],
      ['2024-02', '2'],
    ])
    expect(await rows({ aggregate: { fn: 'max', column: 'Day' } })).toEqual([['2024-02-02']])
    expect((await rows({ sort: { column: 'Amount' }, columns: 'Id' })).map(([, id]) => id)).toEqual([
      '8',
      '7',
      '007',
      '9',
    ])
  })

  test.each([
    ['Id', '=', '007', '2'],
    ['Id', '=', 7, '2 3'],
    ['Id', '=', '7', '3'],
    ['Id', '=', '08', ''],
    ['Amount', '=', '9.50', '3'],
    ['Day', '=', '2024-02', '4 5'],
    ['month(Day)', '<', '2024-02', '2 3'],
    ['year(Day)', '=', 2024, '2 3 4 5'],
    ['Region', '!=', 'NORTH', '3 5'],
    ['Amount', '>=', '9.5', '2 3'],
    ['Day', '<=', '2024-01-31', '2 3'],
    ['Region', 'contains', 'th', '2 3 4'],
    ['D', 'empty', undefined, '5'],
  ])('finds %s %s %j', async (column, op, value, numbers) => {
    expect((await csv(ORDERS).rows({ where: [{ column, op, value }] })).map(([row]) => row).join(' ')).toBe(
      numbers,
    )
  })

  test('saves all of its rows, and only then counts as a write', async () => {
    const { run, text } = csv(`Id,Amount\n${'007,1.50\n'.repeat(300)}`)
    const args = spreadsheetTool.parameters.parse({ action: 'query', path: 'a.csv' })
    expect((await run({ ...args, save_to: 'b.csv' })).text.length).toBeLessThan(1000)
    expect(text('b.csv')).toBe(text('a.csv'))
    expect(spreadsheetTool.access?.(args)).toEqual({ paths: ['a.csv'], effects: ['reads'] })
    expect(spreadsheetTool.access?.({ ...args, save_to: 'b.csv' })).toEqual({ paths: ['a.csv', 'b.csv'] })
  })
})

test('pages fit a small model, and together hold every row', async () => {
  const { run } = csv(
    `Id,Text\n${Array.from({ length: 200 }, (_, id) => `id${id},${'x'.repeat(40)}\n`).join('')}`,
    { maxResultChars: 2000 },
  )
  const ids = []
  for (let offset: string | undefined = '1'; offset;) {
    const { text } = await run({ action: 'read', offset: Number(offset) })
    expect(text.length).toBeLessThanOrEqual(2000)
    ids.push(...text.match(/id\d+/g)!)
    offset = /offset=(\d+)/.exec(text)?.[1]
  }
  expect(ids).toEqual(Array.from({ length: 200 }, (_, id) => `id${id}`))
})

describe('editing', () => {
  test('keeps every other byte, and writes numbers as the file does', async () => {
    const encoded = (text: string) => iconv.encode(text, 'utf16le', { addBOM: true })
    const { run, bytes } = csv(encoded('sep=;\r\nName;Price\r\n"Käse" ; 1,50\nTee;2,25\r\nTotal;3,75'))
    await run({
      action: 'update',
      where: { column: 'Name', op: '=', value: 'Tee' },
      set: { column: 'Price', value: 2.5 },
    })
    const { text } = await run({ action: 'add_rows', rows: [{ Price: 0.1, Name: 'a;b' }] })
    expect(bytes('a.csv')).toEqual(
      encoded('sep=;\r\nName;Price\r\n"Käse" ; 1,50\nTee;2,5\r\n"a;b";0,1\r\nTotal;3,75'),
    )
    expect(text).toContain('totals in row 5 were not recalculated')
  })

  test.each([
    ['28.03.2024', '01.04.2024'],
    ['3/28/24', '04/01/24'],
    ['28/03/2024', '01/04/2024'],
    ['02/03/2024', '2024-04-01'],
  ])('adds a date under %s as %s', async (above, expected) => {
    const { run, text } = csv(`Day;N\n${above};1\n`)
    await run({ action: 'add_rows', rows: [[{ date: '2024-04-01' }, 2]] })
    expect(text('a.csv')).toBe(`Day;N\n${above};1\n${expected};2\n`)
  })

  test('shows a diff, clears a cell and adds a column', async () => {
    const set = [
      { cell: 'B2', value: null },
      { cell: 'C1', value: 'Note' },
    ]
    const { preview } = await csv('a,b\n1,2').prepare(spreadsheetTool, {
      action: 'update',
      path: 'a.csv',
      set,
    })
    expect(preview).toEqual({ type: 'edit', path: 'a.csv', before: 'a,b\n1,2', after: 'a,b,Note\n1,,' })
  })

  test("keeps the user's own version of the change", async () => {
    const { amend, text } = csv(PLAIN)
    const output = await amend(
      spreadsheetTool,
      { action: 'add_rows', path: 'a.csv', rows: [['East', 1]] },
      `${PLAIN}West,2\n`,
    )
    expect(text('a.csv')).toBe(`${PLAIN}West,2\n`)
    expect(output.text).toContain('+West,2')
  })

  test('text never becomes a formula', async () => {
    const { run, text } = csv('')
    const row = ['007', '=SUM(A1)', '+1', '@x', '-2+3', '-5', -5, { formula: 'A{row}*2' }]
    expect((await run({ action: 'create', rows: [row] })).text).toContain(
      'apostrophe was put before the text in B1, C1, D1, E1,',
    )
    expect(text('a.csv')).toBe("007,'=SUM(A1),'+1,'@x,'-2+3,-5,-5,=A1*2\n")
  })

  test('what is written reads back the same', () => {
    const text = fc
      .string({ unit: fc.constantFrom('a', '1', ',', ';', '"', '\n', '\r', ' ', '\t', '|') })
      .map((rest) => `x${rest}`)
    fc.assert(
      fc.property(
        fc.array(fc.tuple(text, text), { minLength: 1 }),
        fc.constantFrom(',', ';', '\t'),
        (rows, separator) => {
          const written = editCsv(
            { preamble: '', separator, records: [] },
            planRows([['A', 'B'], ...rows]),
            () => '.',
          ).text
          expect(
            rowsOfCsv(parseCsv(written, ','))
              .slice(1)
              .map(({ cells }) => cells.map(({ value }) => value)),
          ).toEqual(rows)
        },
      ),
      { seed: 1, numRuns: 500 },
    )
  })

  test('a file that is replaced keeps its encoding, separator and endings', async () => {
    const { run, text } = csv('\ufeffa;b\r\n1,5;2\r\n')
    await run({ action: 'read' })
    await run({
      action: 'create',
      rows: [
        ['c', 'd'],
        [2.5, 3],
      ],
    })
    expect(text('a.csv')).toBe('\ufeffc;d\r\n2,5;3\r\n')
  })

  test('a file is replaced only once it has been read', async () => {
    const { run, at, text } = csv(PLAIN)
    const create = { action: 'create', rows: [['New']] }
    await expect(run(create)).rejects.toThrow('you have not read it')
    await run({ action: 'read' })
    writeFileSync(at('a.csv'), `${PLAIN}East,1\n`)
    await expect(run(create)).rejects.toThrow('has changed')
    await expect(run({ action: 'update', set: { cell: 'A2', value: 1 } })).rejects.toThrow('has changed')
    await run({ action: 'read' })
    await run(create)
    expect(text('a.csv')).toBe('New\n')
  })

  test.each([
    [{ action: 'add_rows', rows: [['a', 1, 2]] }, 'more values'],
    [{ action: 'add_rows', rows: [['a', 2 ** 60]] }, '15 digits'],
    [{ action: 'update', set: { column: 'Amount', value: 1 } }, 'needs where'],
    [{ action: 'update', set: { cell: 'B2', formula: 'A1' } }, 'formula'],
    [
      {
        action: 'update',
        set: { column: 'Amount', value: 1 },
        where: { column: 'Region', op: '=', value: 'West' },
      },
      'No row',
    ],
  ])('%j is refused', async (args, why) => {
    await expect(csv(PLAIN).run(args)).rejects.toThrow(why)
  })
})
