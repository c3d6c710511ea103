import { format, resolveConfig } from 'prettier'
import { expect, it } from 'vitest'
import { parse } from 'yaml'
import { z } from 'zod'
import { tempFolder } from '../../testing/temp'
import { listProcesses } from '../catalog'
import { parseProcess } from '../format/parse'
import { templateFor } from './create'
import { jsonSchema } from './json-schema'

const schema = z.fromJSONSchema(jsonSchema())
const verdicts = (text: string): boolean[] => [
  parseProcess(text, 'p.yaml').definition !== undefined,
  schema.safeParse(parse(text)).success,
]

it('is current in docs/process.schema.json (renew it with vitest -u)', async () => {
  const options = { ...(await resolveConfig(import.meta.filename)), parser: 'json' }
  await expect(await format(JSON.stringify(jsonSchema()), options)).toMatchFileSnapshot(
    '../../../docs/process.schema.json',
  )
})

it('accepts the template and every built-in process', async () => {
  const texts = [templateFor('p'), ...(await listProcesses({ home: tempFolder() })).map(({ text }) => text)]
  expect(texts.map(verdicts)).toEqual(texts.map(() => [true, true]))
})

it.each([
  'version: 1.0\nunknown: key\ntags:\ntools:\nmemory: []\nphase_mode: Strict',
  'replanning: { triggers: One }\ndependencies: { left-pad: 1 }\npersona: [One, Two: three]',
  'phases: { id: 1, model_tier: "3", is_synthesis: Yes, depends_on: "", deliverables: [a.csv: note, ~] }',
])('accepts what the loader accepts: %j', (text) => {
  expect(verdicts(`name: p\n${text}`)).toEqual([true, true])
})

it.each([
  'version: 1',
  'name: Not A Name',
  'name: p\nphase_mode: rigid',
  'name: p\nphases: [{ description: No id }]',
  'name: p\nphases: [{ id: a, model_tier: 4 }]',
  'name: p\nphases: [{ id: a, is_synthesis: maybe }]',
  'name: p\ntools: [calculator]',
])('refuses what the loader refuses: %j', (text) => {
  expect(verdicts(text)).toEqual([false, false])
})
