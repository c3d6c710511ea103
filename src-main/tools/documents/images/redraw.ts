import type * as Skia from '@napi-rs/canvas'
import type { Image } from '@shared/messages'

export interface RedrawRequest {
  bytes: Uint8Array
  limits: { edge: number; bytes: number; pixels: number }
}

export type Redrawn =
  | { problem: 'damaged' }
  | { problem: 'huge'; size: [number, number] }
  | { problem?: undefined; size: [number, number]; shownSize: [number, number]; image: Image }

/** Runs in a process of its own, which gets this function as text. So it may use nothing from outside itself. */
export async function redraw(skia: typeof Skia, { bytes, limits }: RedrawRequest): Promise<Redrawn> {
  const file = Buffer.from(bytes)
  const source = new skia.Image()
  const loaded = new Promise<boolean>((resolve) => {
    source.onload = () => resolve(true)
    source.onerror = () => resolve(false)
  })
  source.src = file
  // The header gives the size at once. After decoding, it is the size as turned by EXIF.
  const isHuge = (): boolean => source.width * source.height > limits.pixels
  if (!isHuge() && !(await loaded)) return { problem: 'damaged' }
  const size: [number, number] = [source.width, source.height]
  if (isHuge()) return { problem: 'huge', size }
  await source.decode()

  const scale = Math.min(1, limits.edge / Math.max(...size))
  const [width = 1, height = 1] = size.map((side) => Math.max(1, Math.round(side * scale)))
  const canvas = skia.createCanvas(width, height)
  const pen = canvas.getContext('2d')
  pen.imageSmoothingQuality = 'medium'
  pen.drawImage(source, 0, 0, width, height)

  const { data } = pen.getImageData(0, 0, width, height)
  let [transparent, light, dark] = [0, 0, 0]
  for (let at = 0; at < data.length; at += 4) {
    if ((data[at + 3] ?? 0) < 128) transparent++
    else if (Math.min(data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0) > 200) light++
    else dark++
  }
  const isJpeg = file[0] === 0xff
  const isPng = file[0] === 0x89
  // What the decoder could not read stays transparent.
  if (isJpeg ? transparent > 0 : isPng && !file.includes('IEND')) return { problem: 'damaged' }

  const result = (encoded: Buffer): Redrawn => ({
    size,
    shownSize: [width, height],
    image: { media_type: encoded[0] === 0xff ? 'image/jpeg' : 'image/png', data: encoded.toString('base64') },
  })
  // Servers ignore EXIF, which may also tell where a photo was taken. Adobe marks CMYK, which some refuse.
  const plain = (isPng || isJpeg) && !['Exif', 'eXIf', 'Adobe'].some((mark) => file.includes(mark))
  if (plain && scale === 1 && transparent === 0 && file.length <= limits.bytes) return result(file)

  // Servers differ in what they put behind an image, and a white logo would vanish on white.
  pen.globalCompositeOperation = 'destination-over'
  pen.fillStyle = light > 0 && dark === 0 ? '#444' : '#fff'
  pen.fillRect(0, 0, width, height)
  let encoded = isJpeg ? undefined : canvas.toBuffer('image/png')
  for (let quality = 85; !encoded || (encoded.length > limits.bytes && quality > 0); quality -= 20) {
    encoded = canvas.toBuffer('image/jpeg', quality)
  }
  return result(encoded)
}
