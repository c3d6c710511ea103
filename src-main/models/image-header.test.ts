import { createCanvas } from '@napi-rs/canvas'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { headerOf } from './image-header'

const image = (bytes: Buffer) => ({ media_type: 'image/png' as const, data: bytes.toString('base64') })
const [clear, filled] = [createCanvas(301, 17), createCanvas(301, 17)]
filled.getContext('2d').fillRect(0, 0, 301, 17)
const JPEG = filled.toBuffer('image/jpeg')
// A camera's thumbnail is a JPEG of its own, inside a segment.
const thumbnail = createCanvas(8, 8).toBuffer('image/jpeg')
const segment = Buffer.from([0xff, 0xff, 0xe1, (thumbnail.length + 2) >> 8, (thumbnail.length + 2) & 0xff])

const SAMPLES: [string, Buffer][] = [
  ['image/png', filled.toBuffer('image/png')],
  ['image/jpeg', JPEG],
  ['image/jpeg', Buffer.concat([JPEG.subarray(0, 2), segment, thumbnail, JPEG.subarray(2)])],
  ['image/gif', Buffer.from('GIF89a\x2d\x01\x11\x00', 'latin1')],
  ['image/webp', clear.toBuffer('image/webp', 50)],
  ['image/webp', Buffer.from('RIFF....WEBPVP8 ....\0\0\0\x9d\x01\x2a\x2d\x01\x11\x00', 'latin1')],
  ['image/webp', Buffer.from('RIFF....WEBPVP8L....\x2f\x2c\x01\x04\x00', 'latin1')],
]

test.each(SAMPLES)('the type and size come from the bytes: %s', (media_type, bytes) => {
  expect(headerOf(image(bytes))).toEqual({ media_type, size: [301, 17] })
})

test('a damaged image keeps its type, and never fails the reader', () => {
  const damage = fc.property(fc.constantFrom(...SAMPLES), fc.uint8Array(), ([type, bytes], rest) => {
    expect(headerOf(image(Buffer.concat([bytes.subarray(0, 12), rest])))?.media_type).toBe(type)
  })
  fc.assert(damage, { seed: 5 })
})
