import { createCanvas } from '@napi-rs/canvas'
import { expect, test } from 'vitest'
import { reply, site, webBench } from './testing/site'

/** The reader needs no table of offsets. */
function pdfOf(pages: string[][]) {
  const objects = pages.flatMap((lines, index) => {
    const text = `BT /F 9 Tf 12 TL 20 780 Td ${lines.map((line) => `(${line}) '`).join(' ')} ET`
    return [
      `<</Type/Page/Parent 2 0 R/Contents ${4 + 2 * index} 0 R>>`,
      `<</Length ${text.length}>>stream\n${text}\nendstream`,
    ]
  })
  const kids = pages.map((_, index) => `${3 + 2 * index} 0 R`).join(' ')
  const shared =
    '/MediaBox[0 0 600 800]/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>'
  const all = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${kids}]${shared}>>`,
    ...objects,
  ]
  return `%PDF-1.4\n${all.map((body, index) => `${index + 1} 0 obj\n${body}\nendobj\n`).join('')}trailer\n<</Root 1 0 R>>`
}

test('a PDF is read by page from one download, whatever type the server names', async () => {
  const pages = [1, 2, 3].map((page) =>
    Array.from({ length: 40 }, (_, line) => `Row ${page}.${line} ${'wool '.repeat(9)}`),
  )
  const { url, requests } = await site({ '/': reply(pdfOf(pages), 'text/html') })
  const bench = webBench({ maxResultChars: 2000 })
  let text = (await bench.fetch(url)).text
  let read = text
  expect(text).toContain('Page 1 of 3')
  while (text.includes('to read on')) {
    text = (await bench.fetch(url, /offset=(\d+)/.exec(text)?.[1], /pages="(.*?)"/.exec(text)?.[1])).text
    expect(text.length).toBeLessThanOrEqual(2000)
    read += text
  }
  expect(read.match(/^Row .*wool/gm)).toEqual(pages.flat().map((line) => line.trim()))
  expect(requests).toHaveLength(1)
})

test('an image comes as an image', async () => {
  const { url } = await site({
    '/': reply(createCanvas(30, 20).toBuffer('image/png'), 'application/octet-stream'),
  })
  expect(await webBench().fetch(url)).toMatchObject({
    text: expect.stringMatching(/An image of 30.*20/),
    images: [{ media_type: 'image/png' }],
  })
})

test('a damaged PDF says so', async () => {
  const { url } = await site({ '/': reply('%PDF-1.7 and no more', 'application/pdf') })
  await expect(webBench().fetch(url)).rejects.toThrow(/damaged or incomplete PDF/)
})
