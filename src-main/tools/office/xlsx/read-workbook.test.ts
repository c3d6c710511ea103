import { strToU8, zipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { openPackage } from '../package'
import { readWorkbook, SALES, workbookOf, zipOf } from '../testing/workbooks'
import { copiedFormula } from './references'

const cellsOf = (bytes: Buffer) => readWorkbook(bytes).sheets[0]!.rows.flatMap((row) => row.cells)
const row = (cells: string, options = {}) => cellsOf(workbookOf(`<row>${cells}</row>`, options))

describe('reading a workbook', () => {
  test('gives the sheets in order, with values, display text and formulas', () => {
    const { sheets } = readWorkbook(SALES)
    expect(sheets.map(({ name, hidden }) => [name, hidden])).toEqual([
      ['Sales', false],
      ['Key figures', false],
      ['Old', true],
    ])
    expect(sheets[0]!.rows.map(({ number }) => number)).toEqual([1, 3, 4, 5, 6, 7, 10])
    expect(sheets[0]!.rows[3]!.cells).toMatchObject([
      { type: 'text', value: 'South' },
      { type: 'date', text: '2024-02-01' },
      { type: 'number', value: 3 },
      { value: 1200.1, text: '$1,200.10' },
      { value: 3600.3, formula: expect.stringContaining('[Units]') },
    ])
  })

  test.each(['', 'x'])('reads every kind of cell, with the prefix "%s"', (prefix) => {
    const strings = '<si><r><t>Ri</t></r><r><t>ch_x000D_</t></r><rPh><t>guide</t></rPh></si>'
    const cells = row(
      '<c t="s"><v>0</v></c><c t="inlineStr"><is><t>a &amp; b</t></is></c><c t="b"><v>1</v></c>' +
        '<c t="e"><v>#N/A</v></c><c><v>0.30000000000000004</v></c><c s="1"><v>45352.5</v></c><c s="2"><v>0.25</v></c>' +
        '<c s="3"><v>0.125</v></c><c s="4"><v>1.5</v></c><c t="d"><v>2024-03-01T00:00:00Z</v></c><c s="1"/>',
      { strings, prefix },
    )
    expect(cells.map(({ text }) => text).join('|')).toBe(
      'Rich\r|a & b|TRUE|#N/A|0.3|2024-03-01T12:00:00|06:00:00|12.50%|36:00:00|2024-03-01',
    )
  })

  test('counts dates from 1904 where the workbook does', () => {
    expect(row('<c s="1"><v>43890</v></c>', { settings: '<workbookPr date1904="1"/>' })[0]!.value).toBe(
      '2024-03-01',
    )
  })

  test('holds only the cells that are there, however far out', () => {
    const { rows } = readWorkbook(workbookOf('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'))
      .sheets[0]!
    expect(rows).toMatchObject([{ number: 1048576, cells: [{ column: 16384 }] }])
  })

  test('spells out shared formulas, and marks those without a result', () => {
    expect(
      row('<c><f t="shared" si="0" ref="A1:B1">A2+$A2</f><v>1</v></c><c><f t="shared" si="0"/><v/></c>'),
    ).toMatchObject([
      { formula: 'A2+$A2', value: 1 },
      { formula: 'B2+$A2', type: 'uncalculated' },
    ])
  })

  test('does not take the zeros that a library stored for results', () => {
    const cell = '<c><f>1+1</f><v>0</v></c>'
    expect(row(cell, { settings: '<calcPr fullCalcOnLoad="1"/>' })[0]!.type).toBe('uncalculated')
    expect(row(cell)[0]!.value).toBe(0)
  })

  test.each([
    ['LOG10(A1)&"A1"', 'LOG10(B2)&"A1"'],
    ["'Q1 A1'!A1+Q1!$A$1", "'Q1 A1'!B2+Q1!$A$1"],
    ['SUM(A:A,1:2,T1[[#This Row],[A1]],Rate_A1,1E5)', 'SUM(B:B,2:3,T1[[#This Row],[A1]],Rate_A1,1E5)'],
    ['XFD1', '#REF!'],
  ])('copying %s moves only its references', (formula, copied) => {
    expect(copiedFormula(formula, 1, 1)).toBe(copied)
  })
})

describe('opening a package', () => {
  const compound = (text: string) =>
    Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.from(text, 'utf16le')])

  test.each([
    ['password', compound('EncryptedPackage')],
    ['old Office format', compound('Workbook')],
    ['damaged', SALES.subarray(0, 3000)],
    ['damaged', workbookOf('<row>')],
    ['empty', Buffer.alloc(0)],
    ['not an Office document', Buffer.from('a,b\n')],
    ['OpenDocument', zipOf({ mimetype: 'application/vnd.oasis.opendocument.spreadsheet' })],
  ])('says "%s" of such a file', (why, bytes) => {
    expect(() => readWorkbook(bytes)).toThrow(why)
  })

  test('notices a changed byte', () => {
    const zip = Buffer.from(zipSync({ '_rels/.rels': strToU8('<Relationships a="1"/>') }, { level: 0 }))
    zip.write('2', zip.indexOf('"1"') + 1)
    expect(() => openPackage(zip)).toThrow('checksum')
  })

  test('refuses a part that would unpack past the limit', () => {
    const big = Buffer.from(zipSync({ part: Buffer.alloc(10) }, { level: 0 }))
    big.writeUInt32LE(260 * 1024 * 1024, big.indexOf('PK\x01\x02') + 24)
    expect(() => openPackage(big)).toThrow('unpacks to 260')
  })
})
