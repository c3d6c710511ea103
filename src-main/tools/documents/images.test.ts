import { crc32 } from 'node:zlib'
import { createCanvas, loadImage } from '@napi-rs/canvas'
import { expect, test } from 'vitest'
import type { Image } from '@shared/messages'
import { readFileTool } from '../read-file'
import { fileBench } from '../testing/file-bench'
import { sample } from './testing/documents'

function picture(width: number, height: number, colour = 'red', share = 1) {
  const canvas = createCanvas(width, height)
  const pen = canvas.getContext('2d')
  pen.fillStyle = colour
  pen.fillRect(0, 0, width * share, height)
  return canvas
}

async function look({ data }: Image, x: number, y: number) {
  const image = await loadImage(Buffer.from(data, 'base64'))
  const pen = createCanvas(image.width, image.height).getContext('2d')
  pen.drawImage(image, 0, 0)
  return { size: [image.width, image.height], pixel: [...pen.getImageData(x, y, 1, 1).data] }
}

const read = (bytes: Buffer, path = 'a.png') => fileBench({ [path]: bytes }).run(readFileTool, { path })
const PNG = picture(40, 20).toBuffer('image/png')

test('a small PNG goes as it is, whatever its name', async () => {
  const { text, images } = await read(PNG, 'notes.txt')
  expect(text).toMatch(/^notes.txt is an image of 40×20 pixels/)
  expect(images).toEqual([{ media_type: 'image/png', data: PNG.toString('base64') }])
})

test('a large WebP becomes a PNG that every provider takes', async () => {
  const { text, images } = await read(picture(3136, 100).toBuffer('image/webp'))
  expect(text).toContain('3136×100 pixels, shown at 1568×50')
  expect(images![0]!.media_type).toBe('image/png')
  expect((await look(images![0]!, 0, 0)).size).toEqual([1568, 50])
})

test('a photo is turned upright, and loses its EXIF data', async () => {
  const [image] = (await read(sample('turned.jpg'))).images!
  const { size, pixel } = await look(image!, 26, 5)
  expect(size).toEqual([30, 60])
  expect(pixel[0]! - pixel[1]!).toBeGreaterThan(200)
  expect(Buffer.from(image!.data, 'base64').includes('Exif')).toBe(false)
})

test('a white logo stays visible', async () => {
  const [image] = (await read(picture(20, 20, 'white', 0.5).toBuffer('image/png'))).images!
  expect((await look(image!, 18, 5)).pixel).toEqual([68, 68, 68, 255])
})

test('an image whose header promises too many pixels is refused', async () => {
  const huge = Buffer.from(PNG)
  huge.writeUInt32BE(20_000, 16)
  huge.writeUInt32BE(20_000, 20)
  huge.writeUInt32BE(crc32(huge.subarray(12, 29)), 29)
  await expect(read(huge)).rejects.toThrow('20000×20000 pixels, over the limit')
})

test.each([
  [Buffer.from('\xff\xd8\xff\xe0 no picture follows', 'latin1'), 'is damaged'],
  [PNG.subarray(0, -14), 'is damaged'],
  [Buffer.from('II*\0\x08\0\0\0'), 'a TIFF image, 8 bytes). Convert it'],
])('an image that cannot be decoded says so, and Loom lives on (%#)', async (bytes, message) => {
  await expect(read(bytes)).rejects.toThrow(message)
})
