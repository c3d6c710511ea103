import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, inject, onTestFinished, test } from 'vitest'
import { tempFolder } from '../../src-main/testing/temp'
import { CONTEXT, readAWord, startLoom } from './live-loom'
import { startOllama } from './programs'

async function start(...modelfile: string[]) {
  const ollama = await startOllama(tempFolder())
  onTestFinished(ollama.stop)
  await ollama.create('live', inject('gguf'), `PARAMETER num_ctx ${CONTEXT}`, ...modelfile)
  return startLoom({ provider: 'ollama', model: 'live', base_url: ollama.url })
}

test("a call and its result, with the model's own template", async () => {
  const loom = await start()
  const facts = await loom.facts()
  expect(facts).toMatchObject({ context_window: CONTEXT, vision: false })
  expect(facts.reported).toEqual(expect.arrayContaining(['context_window', 'tools', 'vision']))

  const [call] = await readAWord(loom)
  expect(call.opaque?.calls_as_text === true).toBe(!facts.tools)
})

test('a native call and its result, with a template that takes tools', async () => {
  const loom = await start(
    `TEMPLATE """${readFileSync(join(import.meta.dirname, 'tools.gotmpl'), 'utf8')}"""`,
  )
  expect(await loom.facts()).toMatchObject({ tools: true })

  const [call] = await readAWord(loom)
  expect(call.opaque?.calls_as_text).toBeUndefined()
})
