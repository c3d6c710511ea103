import { expect, test } from 'vitest'
import { NO_USAGE, type Reply } from '@shared/messages'
import { costOf } from './cost'
import { modelForRole } from './routing'
import { Correction } from './tokens'

const reply = (input_tokens: number, model = 'm'): Reply => ({
  role: 'assistant',
  parts: [],
  model,
  origin: '',
  stop: 'end',
  usage: { ...NO_USAGE, input_tokens },
  estimated_tokens: 1000,
})

test.each([
  ['a denser tokenizer raises all of it', reply(1500), 1200, 1800],
  ['a lighter one lowers only what it has counted', reply(800), 1200, 1000],
  ['it holds after a compaction', reply(800), 500, 400],
  ['a server that reports nothing is not believed', reply(0), 1200, 1200],
  ['nor one that counts only what was not cached', reply(90), 1200, 1200],
  ["another model's count says nothing", reply(1500, 'other'), 1200, 1200],
])('correcting by reported usage: %s', (_, last, estimate, corrected) => {
  expect(new Correction([last], 'm').apply(estimate)).toBe(corrected)
})

test('a server that reports one number for every prompt is not believed', () => {
  const history = [{ ...reply(7000), estimated_tokens: 900 }, reply(7000)]
  expect(new Correction(history, 'm').apply(1200)).toBe(1200)
})

test('cached tokens cost their own price, and else that of input', () => {
  const usage = { input_tokens: 1e6, output_tokens: 1e5, cache_read_tokens: 6e5, cache_write_tokens: 2e5 }
  expect(costOf(usage, { input: 3, output: 15, cache_read: 0.3, cache_write: 3.75 })).toBeCloseTo(3.03, 9)
  expect(costOf(usage, { input: 3, output: 15 })).toBeCloseTo(4.5, 9)
})

test('a role stays with the model at hand if it may, and else goes by the tiers in the config alone', () => {
  const entry = { provider: 'ollama', model: 'huge-405b' } as const
  const models = {
    coder: { ...entry, roles: ['executor' as const] },
    low: { ...entry, tier: 1 as const },
    plain: entry,
    high: { ...entry, tier: 3 as const },
  }
  expect(modelForRole(models, 'planner', 'low')).toBe('low')
  expect(modelForRole(models, 'planner', 'coder')).toBe('high')
  expect(modelForRole(models, 'extractor', 'coder')).toBe('low')
  expect(modelForRole({ coder: models.coder }, 'verifier', 'coder')).toBe('coder')
})
