import type { Image } from '@shared/messages'
import { toBase64 } from '../ui/base64'

const LONGEST_SIDE = 2000
const MAX_BYTES = 3_500_000
const JPEG_QUALITIES = [0.9, 0.7, 0.4]

/** Scales an image to what every provider takes. It is always encoded anew, as a file's name may lie. */
export async function prepareImage(file: File): Promise<Image> {
  const bitmap = await createImageBitmap(file).catch((cause) => {
    throw new Error(`${file.name} cannot be read as an image. Attach a PNG, JPEG, GIF or WebP.`, { cause })
  })
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height))
  const scaled = (pixels: number): number => Math.max(1, Math.round(pixels * scale))
  const canvas = new OffscreenCanvas(scaled(bitmap.width), scaled(bitmap.height))
  const context = canvas.getContext('2d')
  if (!context) throw new Error('This window cannot scale images. Reload it and try again.')
  context.imageSmoothingQuality = 'high'
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height)
  bitmap.close()

  if (file.type !== 'image/jpeg') {
    const png = await canvas.convertToBlob({ type: 'image/png' })
    if (png.size <= MAX_BYTES) return { media_type: 'image/png', data: await toBase64(png) }
  }
  // JPEG has no transparency, which would otherwise turn black.
  context.globalCompositeOperation = 'destination-over'
  context.fillStyle = 'white'
  context.fillRect(0, 0, canvas.width, canvas.height)
  for (const quality of JPEG_QUALITIES) {
    const jpeg = await canvas.convertToBlob({ type: 'image/jpeg', quality })
    if (jpeg.size <= MAX_BYTES) return { media_type: 'image/jpeg', data: await toBase64(jpeg) }
  }
  throw new Error(`${file.name} is over 3.5 MB even when scaled down. Crop it and try again.`)
}
