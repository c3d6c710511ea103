/**
 * UTF-8 with a few bytes that are not. Each such byte stands in the text as a private-use character, which
 * survives JSON, the database and an editor, and turns back into that byte.
 */
const FIRST_STAND_IN = 0xf700
const STAND_IN = /([\uf780-\uf7ff])/

/** One well-formed character of several bytes, or else (captured) one stray byte, in bytes read as Latin-1. */
const HIGH_BYTES =
  /[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|[\xe1-\xec\xee][\x80-\xbf]|\xed[\x80-\x9f]|\xef[\x80-\x9d\xa0-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf])[\x80-\xbf]|([\x80-\xff])/g

const SAMPLE_CHARACTERS = 20_000

/** Text in a code page seldom forms a UTF-8 character by chance. */
export function isMostlyUtf8(bytes: Buffer): boolean {
  let balance = 0
  let count = 0
  for (const [, stray] of bytes.toString('latin1').matchAll(HIGH_BYTES)) {
    balance += stray === undefined ? 1 : -1
    if (++count === SAMPLE_CHARACTERS) break
  }
  return balance >= 0
}

/** A stand-in that is really in the file counts as three stray bytes, so that it too comes back. */
export function decodeWithStrays(bytes: Buffer): string {
  let text = ''
  let start = 0
  for (const { 1: stray, index } of bytes.toString('latin1').matchAll(HIGH_BYTES)) {
    if (stray === undefined) continue
    text += bytes.toString('utf8', start, index) + String.fromCharCode(FIRST_STAND_IN + stray.charCodeAt(0))
    start = index + 1
  }
  return text + bytes.toString('utf8', start)
}

export function encodeWithStrays(text: string): Buffer {
  const parts = text
    .split(STAND_IN)
    .map((part, index) => (index % 2 ? Buffer.of(part.charCodeAt(0) - FIRST_STAND_IN) : Buffer.from(part)))
  return Buffer.concat(parts)
}
