import { spawn } from 'node:child_process'
import { createRequire } from 'node:module'
import type { Image } from '@shared/messages'
import { sizeInWords } from '@shared/words'
import { MB } from '../../../workspace/file-state'
import { refusal } from '../../refusal'
import { redraw, type Redrawn, type RedrawRequest } from './redraw'

/** Providers scale anything larger down themselves. */
export const MAX_EDGE = 1568
export const MAX_PIXELS = 120_000_000
const TIME_LIMIT_MS = 20_000

const PROGRAM = `
const skia = require(process.argv[1])
process.once('message', async (request) => process.send(await (${redraw.toString()})(skia, request)))`

export interface FittedImage {
  image: Image
  /** Of the upright original, in pixels. */
  width: number
  height: number
  /** Such as "4000×3000 pixels, shown at 1568×1176 (2.1 MB)". */
  description: string
}

/** An upright PNG or JPEG of a size that every provider takes. */
export async function fitImage(bytes: Uint8Array): Promise<FittedImage> {
  const result = await redrawApart({ bytes, limits: { edge: MAX_EDGE, bytes: MB, pixels: MAX_PIXELS } })
  if (result.problem === 'damaged') throw refusal('The image is damaged or incomplete. Get a new copy.')
  const size = `${result.size.join('×')} pixels`
  if (result.problem === 'huge') {
    throw refusal(
      `The image has ${size}, over the limit of ${MAX_PIXELS / 1e6} megapixels. Scale it down first.`,
    )
  }
  const scaled = result.size.join() !== result.shownSize.join()
  const shown = scaled ? `, shown at ${result.shownSize.join('×')}` : ''
  const [width, height] = result.size
  return { image: result.image, width, height, description: `${size}${shown} (${sizeInWords(bytes.length)})` }
}

/** The decoder crashes on a broken header, and in a thread that would take all of Loom with it. */
async function redrawApart(request: RedrawRequest): Promise<Redrawn> {
  const library = createRequire(import.meta.url).resolve('@napi-rs/canvas')
  const child = spawn(process.execPath, ['--eval', PROGRAM, library], {
    env: {
      ...process.env,
      ELECTRON_RUN_AS_NODE: '1',
      NODE_OPTIONS: undefined,
      DISABLE_SYSTEM_FONTS_LOAD: '1',
    },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    serialization: 'advanced',
    timeout: TIME_LIMIT_MS,
    windowsHide: true,
  })
  let errors = ''
  child.stderr?.setEncoding('utf8').on('data', (text: string) => (errors ||= text))
  try {
    return await new Promise<Redrawn>((resolve, reject) => {
      child.on('message', (result: Redrawn) => resolve(result)).on('error', reject)
      child.on('close', (code) => {
        if (child.killed) reject(refusal('The image takes too long to decode. Scale it down first.'))
        // Node's own code for an exception, such as that the library is missing.
        else if (code === 1)
          reject(refusal(`The image decoder failed: ${/^\w*Error.*/m.exec(errors)?.[0] ?? errors}`))
        else resolve({ problem: 'damaged' })
      })
      child.send(request)
    })
  } finally {
    child.kill('SIGKILL')
  }
}
