import fc from 'fast-check'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { decodeText, encodeText, UTF8 } from './text'

test.each([
  ['UTF-8', false, 'naïve 😀\r\n'],
  ['UTF-8', false, 'name,city,amount\nRené\0,Zürich,12.50\nAna,Lima,7\n'],
  ['UTF-8', true, 'naïve 😀\n'],
  ['UTF-16LE', true, '日本語 😀'],
  ['UTF-16BE', true, 'one\r\ntwo\r\n'],
  ['UTF-16LE', false, 'name = café'],
  ['UTF-16BE', false, 'Привет, мир\nДо свидания\n'],
  ['UTF-32LE', true, 'one 😀\n'],
])('%s (byte order mark: %s) reads as text', async (name, bom, text) => {
  expect(await decodeText(iconv.encode(text, name, { addBOM: bom }))).toEqual({
    text,
    encoding: { name, bom },
  })
})

test.each([
  ['windows-1252', 'café\n'],
  ['windows-1252', 'name;city\nMüller;Köln\nGrößer;Zürich\n'],
  ['windows-1252', 'price = "5 €" // “quoted” – it’s fine\n'],
  ['windows-1252', 'São João, ação, señor, ¿qué? Ærø, très, 20 °C, 5 µm, £3, 4 m²\n'],
  ['windows-1252', '// © 2020\nconst a = 1\n'],
  ['windows-1250', 'Zażółć gęślą jaźń, to jest przykładowy tekst w języku polskim.\n'],
  ['windows-1250', 'Příliš žluťoučký kůň úpěl ďábelské ódy, a proto se na něj přišli podívat.\n'],
  ['windows-1251', `${'int x = 1;\n'.repeat(2000)}// Привет, это комментарий к программе\n`],
  ['koi8-r', 'Привет, это обычный текст на русском языке.\n'],
  ['Shift_JIS', '// これは日本語のコメントです。\nint x = 1;\n'],
  ['EUC-JP', 'これは日本語の文章です。今日はいい天気ですね。\n'],
  ['GBK', '// 这是一个中文的注释，我们在这里说明程序的用法。\n'],
  ['Big5', '這是一個中文的說明，我們在這裡介紹程式的用法。\n'],
  ['EUC-KR', '이것은 한국어로 작성된 문서입니다. 안녕하세요.\n'],
])('a file in %s reads as what was typed (%#)', async (page, text) => {
  expect((await decodeText(iconv.encode(text, page)))?.text).toBe(text)
})

test('a stray byte leaves the rest of a UTF-8 file readable, and stays through an edit', async () => {
  const file = (word: string) => Buffer.concat([Buffer.from(`${word} für 日本 `), Buffer.of(0xe9, 10)])
  const { text, encoding } = (await decodeText(file('old')))!
  expect(text).toContain('old für 日本')
  expect(await encodeText(text.replace('old', 'new 😀'), encoding)).toEqual(file('new 😀'))
})

test.each([
  ['a PNG', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')],
  ['zeros', Buffer.alloc(64)],
  ['counting bytes', Buffer.of(0, 1, 2, 3)],
  ['noise without a zero', Buffer.from(Array.from({ length: 255 }, (_, index) => index + 1))],
])('%s is binary', async (_, bytes) => {
  expect(await decodeText(bytes)).toBeUndefined()
})

test('a character that the encoding cannot hold is named, not replaced', async () => {
  const western = { name: 'windows-1252', bom: false }
  await expect(encodeText('é? 😀', western)).rejects.toThrow('windows-1252, which cannot hold "😀" (U+1F600)')
  await expect(encodeText('\ufffd', western)).rejects.toThrow('U+FFFD')
  await expect(encodeText('\ud83d', UTF8)).rejects.toThrow('half of a character')
})

test('whatever reads as text is written back as the same bytes', async () => {
  const piece = fc.oneof(
    fc.uint8Array({ min: 32, maxLength: 6 }),
    fc.uint8Array({ maxLength: 2 }),
    fc.string({ unit: 'binary', maxLength: 6 }).map((text) => Buffer.from(text)),
    fc.string({ maxLength: 6 }).map((text) => Buffer.from(text, 'utf16le')),
    fc
      .constantFrom('efbbbf', 'fffe', 'feff', 'ef9e80', 'eda080', '0d0a')
      .map((hex) => Buffer.from(hex, 'hex')),
  )
  let texts = 0
  const property = fc.asyncProperty(fc.array(piece, { maxLength: 6 }), async (pieces) => {
    const bytes = Buffer.concat(pieces)
    const decoded = await decodeText(bytes)
    if (!decoded) return
    texts++
    expect(await encodeText(decoded.text, decoded.encoding)).toEqual(bytes)
  })
  await fc.assert(property, { seed: 1, numRuns: 3000 })
  expect(texts).toBeGreaterThan(1000)
})
