import { randomFillSync } from 'node:crypto'
import { createCanvas, loadImage } from '@napi-rs/canvas'
import { expect, test } from 'vitest'
import type { Image } from '@shared/messages'
import { Driver, startLoom } from '../testing/driver'

const asImage = (bytes: Buffer): Image => ({ media_type: 'image/png', data: bytes.toString('base64') })
const blank = (width: number, height: number) => createCanvas(width, height).toBuffer('image/png')

function noise(side: number): Buffer {
  const canvas = createCanvas(side, side)
  const pen = canvas.getContext('2d')
  const pixels = pen.createImageData(side, side)
  randomFillSync(pixels.data)
  pen.putImageData(pixels, 0, 0)
  return canvas.toBuffer('image/png')
}

async function send(loom: Driver, ...images: Image[]) {
  loom.fixture.server.script({ text: 'Seen.' })
  await loom.service.call('sessions.send', { session_id: loom.id, text: 'Look', images })
  expect(await loom.next('turn_ended')).toMatchObject({ status: 'completed' })
  return loom.fixture.server.requests.at(-1)!.messages[0]!
}

test('an image with too many pixels or bytes is resized once, and the window has what the model got', async () => {
  const { loom, fixture } = await startLoom({ format: 'anthropic' })
  const [wide, heavy, fitting] = [blank(9000, 90), noise(1100), blank(2000, 20)].map(asImage)
  const sent = (await send(loom, wide!, heavy!, fitting!)).images!
  const sizes = await Promise.all(sent.map((data) => loadImage(Buffer.from(data, 'base64'))))
  expect(sizes.map(({ width }) => width)).toEqual([1568, 1100, 2000])
  expect([heavy!.data.length > 5 * 2 ** 20, sent[1]!.length < 2 * 2 ** 20]).toEqual([true, true])
  expect(sent[2]).toBe(fitting!.data)

  const stored = (await loom.view()).messages.items.flatMap(({ body }) =>
    body.role === 'user' ? body.images : [],
  )
  expect(stored.map(({ data }) => data)).toEqual(sent)
  await loom.service.close()
  expect((await send(await Driver.open(fixture, { id: loom.id }))).images).toEqual(sent)
})

test('an image that cannot be resized is described, and the conversation goes on', async () => {
  const { loom } = await startLoom({ format: 'anthropic' })
  const damaged = Buffer.concat([blank(3000, 30).subarray(0, 60), Buffer.alloc(4 * 2 ** 20)])
  const first = await send(loom, asImage(damaged))
  expect(first).toEqual({
    role: 'user',
    text: expect.stringContaining('(image/png, 3000×30 pixels, 4 MB). You cannot see it: it is too large'),
  })
  expect(await send(loom)).toEqual(first)
})
