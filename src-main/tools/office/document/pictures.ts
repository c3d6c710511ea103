import { readFile } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { unescape } from 'node:querystring'
import { sizeInWords } from '@shared/words'
import { messageOf } from '../../../errors'
import { MB, statIfPresent } from '../../../workspace/file-state'
import { cutLine } from '../../../workspace/lines'
import { resolvePath } from '../../../workspace/paths'
import { requireRegularFile } from '../../files/inspect'
import { refusal } from '../../refusal'
import type { ToolContext } from '../../tool'
import type { Picture } from './inlines'

const MAX_PICTURES = 100
const MAX_BYTES = 50 * MB

type Surroundings = Pick<ToolContext, 'workspace' | 'signal' | 'offload' | 'isOffLimits'>

/** The pictures that a document may hold, by their address in the Markdown, and a note on each of the others. */
export async function loadPictures(
  markdown: string,
  document: string,
  context: Surroundings,
): Promise<{ pictures: Map<string, Picture>; notes: string[] }> {
  const addresses = await context.offload('office', 'imagesIn', markdown)
  if (addresses.length > MAX_PICTURES) throw refusal(`A document may have ${MAX_PICTURES} images. Split it.`)
  const pictures = new Map<string, Picture>()
  const notes: string[] = []
  for (const address of addresses) {
    try {
      pictures.set(address, await pictureOf(await bytesAt(address, dirname(document), context), context))
    } catch (error) {
      context.signal.throwIfAborted()
      notes.push(`The image ${cutLine(address, 100)} was left out. ${messageOf(error)}`)
    }
  }
  return { pictures, notes }
}

/** An address starts at the document's folder, or else at the workspace. */
async function bytesAt(address: string, folder: string, context: Surroundings): Promise<Buffer> {
  const { workspace, signal } = context
  // Even a look at a network path would reach its server.
  if (/^([a-z][a-z\d+.-]+:|[\\/]{2})/i.test(unescape(address)))
    throw refusal('Only files in the workspace are used, and nothing is fetched.')
  const spellings = [folder, workspace].flatMap((start) => [
    resolve(start, address),
    resolve(start, unescape(address)),
  ])
  let problem = 'It does not exist.'
  for (const spelled of new Set(spellings)) {
    const { absolute, display, inside } = await resolvePath(workspace, spelled)
    if (!inside || [spelled, absolute].some((path) => context.isOffLimits(path, workspace))) {
      problem = 'It is outside the workspace, or off limits.'
      continue
    }
    const stats = await statIfPresent(absolute)
    if (!stats) continue
    requireRegularFile(stats, display)
    if (stats.size > MAX_BYTES) throw refusal(`It is over ${sizeInWords(MAX_BYTES)}.`)
    return readFile(absolute, { signal })
  }
  throw refusal(problem)
}

async function pictureOf(bytes: Buffer, { offload }: Surroundings): Promise<Picture> {
  const { image, width, height } = await offload('documents', 'fitImage', bytes)
  return {
    type: image.media_type === 'image/png' ? 'png' : 'jpg',
    data: Buffer.from(image.data, 'base64'),
    width,
    height,
  }
}
