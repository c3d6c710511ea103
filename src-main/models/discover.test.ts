import { describe, expect, test } from 'vitest'
import { discoverModels } from './discover'
import { FORMATS, setUp } from './testing/harness'

const { signal } = new AbortController()

describe.each(FORMATS)('%s', (format) => {
  test('lists the models before one is chosen', async () => {
    const { connection } = await setUp(format, { apiKey: 'right-key' }, { model: '' })
    expect(await discoverModels(connection, signal)).toEqual(['scripted', 'scripted-mini'])
  })

  test('gives up on a silent server, and names the field to check', async () => {
    const { connection } = await setUp(format, { catalogFault: 'silence' })
    await expect(discoverModels(connection, signal, 50)).rejects.toMatchObject({
      code: 'unreachable',
      message: expect.stringMatching(/no answer.*check Server URL\.$/),
    })
  })

  test('says when the list needs a key', async () => {
    const { connection } = await setUp(format, { apiKey: 'right-key' })
    await expect(discoverModels({ ...connection, apiKey: undefined }, signal)).rejects.toMatchObject({
      code: 'auth',
    })
  })
})
