// Renders the icon files that each system wants from resources/icons/icon.svg.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createCanvas, loadImage } from '@napi-rs/canvas'
import { root } from './lib/paths.mjs'

const FOLDER = join(root, 'resources/icons')
const LINUX_SIZES = [16, 24, 32, 48, 64, 128, 256, 512]
const WINDOWS_SIZES = [16, 24, 32, 48, 64, 256]
/** Finder garbles a PNG in the two smallest types, and scales these down instead. */
const MAC_SIZES = { ic11: 32, ic12: 64, ic07: 128, ic08: 256, ic13: 256, ic09: 512, ic14: 512, ic10: 1024 }
/** A Mac icon leaves a margin. */
const MAC_SHARE = 824 / 1024

/** Up to this width, a thread that lies between pixels is a blur. */
const SMALL = 64

/**
 * Moves the three threads onto whole pixels, and leaves the shadow out.
 * @param {string} svg
 * @param {number} width
 * @returns {string}
 */
function sharpened(svg, width) {
  const pixel = 32 / width
  /** @type {(length: number) => number} */
  const snap = (length) => Math.round(length / pixel) * pixel
  const [thickness, gap, top] = [snap(1.75), snap(5.5), snap(7)]
  const middle = snap(16 - thickness / 2) + thickness / 2
  const threads = [middle - gap, middle, middle + gap].map((x) => `M${x} ${top}V${32 - top}`).join('')
  return svg
    .replace(/(id="threads") d=".+?" stroke-width=".+?"/, `$1 d="${threads}" stroke-width="${thickness}"`)
    .replace(/<path id="shadow".+?>/, '')
}

/**
 * @param {number} size
 * @param {number} [share] How much of the width the drawing takes.
 * @returns {Promise<Buffer>}
 */
async function png(size, share = 1) {
  const margin = Math.round((size * (1 - share)) / 2)
  const width = size - 2 * margin
  // Drawn at its size, which is sharper than scaling down.
  const svg = readFileSync(join(FOLDER, 'icon.svg'), 'utf8').replaceAll('"1024"', `"${width}"`)
  const canvas = createCanvas(size, size)
  canvas
    .getContext('2d')
    .drawImage(await loadImage(Buffer.from(width <= SMALL ? sharpened(svg, width) : svg)), margin, margin)
  // Not encode(), which now and then crashes here.
  return canvas.toBuffer('image/png')
}

/** @returns {Promise<Buffer>} */
async function ico() {
  const images = await Promise.all(WINDOWS_SIZES.map((size) => png(size)))
  const header = Buffer.alloc(6 + 16 * images.length)
  header.writeUInt16LE(1, 2)
  header.writeUInt16LE(images.length, 4)
  let offset = header.length
  for (const [index, image] of images.entries()) {
    const entry = header.subarray(6 + 16 * index)
    // Width and height take a byte each, where 0 means 256. One plane of 32 bits follows.
    entry.fill((WINDOWS_SIZES[index] ?? 0) % 256, 0, 2)
    entry.writeUInt16LE(1, 4)
    entry.writeUInt16LE(32, 6)
    entry.writeUInt32LE(image.length, 8)
    entry.writeUInt32LE(offset, 12)
    offset += image.length
  }
  return Buffer.concat([header, ...images])
}

/**
 * An icns file is such a block, and holds more of them.
 * @param {string} type
 * @param {Buffer} content
 * @returns {Buffer}
 */
function block(type, content) {
  const header = Buffer.alloc(8, type)
  header.writeUInt32BE(header.length + content.length, 4)
  return Buffer.concat([header, content])
}

for (const size of LINUX_SIZES) writeFileSync(join(FOLDER, `${size}x${size}.png`), await png(size))
writeFileSync(join(FOLDER, 'icon.ico'), await ico())
const blocks = Object.entries(MAC_SIZES).map(async ([type, size]) => block(type, await png(size, MAC_SHARE)))
writeFileSync(join(FOLDER, 'icon.icns'), block('icns', Buffer.concat(await Promise.all(blocks))))
