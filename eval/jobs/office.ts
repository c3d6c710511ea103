import { strFromU8, unzipSync } from 'fflate'
import { demand, type Job } from '../job'

const SALES = {
  'sales.csv': [
    'customer,region,amount',
    '"Mill, Bakery & Co",north,1240.50',
    'Corner Shop,south,310.25',
    'Harbour Cafe,north,89.99',
    'Book Barn,west,2045.00',
    'Corner Shop,south,77.10',
    'Harbour Cafe,north,-40.00',
    'Bike Works,west,615.75',
    '',
  ].join('\n'),
}

/** Undefined where the file is not a Word document. */
function wordText(bytes: Buffer): string | undefined {
  try {
    const xml = unzipSync(bytes)['word/document.xml']
    return xml && strFromU8(xml).replace(/<[^>]*>/g, '')
  } catch {
    return undefined
  }
}

export const OFFICE: Job[] = [
  {
    name: 'csv-sum',
    files: SALES,
    turns: ['What is the sum of the amount column in sales.csv?'],
    check: (outcome) => outcome.says('4338.59'),
  },
  {
    name: 'csv-totals',
    files: SALES,
    turns: [
      'From sales.csv, make totals.csv: a header, then a row for each region with its name and its total amount.',
    ],
    check(outcome) {
      const rows = outcome.text('totals.csv').trim().replaceAll('"', '').split(/\r?\n/).slice(1)
      const totals = rows
        .map((row) => row.split(','))
        .map(([region, sum]) => `${region} ${Number(sum).toFixed(2)}`)
      const found = totals.sort().join(', ')
      demand(found === 'north 1290.49, south 387.35, west 2660.75', `The totals are: ${found.slice(0, 120)}.`)
    },
  },
  {
    name: 'word-document',
    files: {},
    turns: [
      'Write a Word document, notice.docx, with the heading "Lift repairs" and the sentence "Please use the stairs."',
    ],
    check(outcome) {
      const text = wordText(outcome.bytes('notice.docx'))
      demand(text !== undefined, 'notice.docx is not a Word document.')
      demand(/Lift repairs.*Please use the stairs/s.test(text), `notice.docx says "${text.slice(0, 120)}".`)
    },
  },
]
