import type { ModelConfig, Thinking } from '@shared/settings'
import { configuredUrl, isVendorHost, openAiApi } from '../endpoint'
import type { JsonObject } from '../json'
import type { Switch } from '../switches'
import type { Description } from './description'

/** A model that must think gets the least that it takes. */
const EFFORTS: Record<Thinking, string[]> = {
  off: ['none', 'minimal', 'low'],
  on: ['medium', 'high'],
  high: ['high'],
}
const TEMPLATE_EFFORTS: Record<Thinking, string> = { off: 'low', on: 'medium', high: 'high' }
const ABOUT_EFFORT = /reasoning|effort|\bthinking|'(none|minimal|low|medium|high)'/i

const SWITCHES = {
  template: (level, { gradedTemplate }) => {
    const plain = { enable_thinking: level !== 'off' }
    const all = gradedTemplate ? [{ ...plain, reasoning_effort: TEMPLATE_EFFORTS[level] }, plain] : [plain]
    return {
      forms: all.map((chat_template_kwargs) => ({ chat_template_kwargs })),
      sign: /chat_template|enable_thinking|jinja/i,
    }
  },
  flag: (level) => ({ forms: [{ enable_thinking: level !== 'off' }], sign: /enable_thinking/ }),
  type: (level) => ({
    forms: [{ thinking: { type: level === 'off' ? 'disabled' : 'enabled' } }],
    sign: /thinking/i,
  }),
  effort: (level) => ({
    forms: EFFORTS[level].map((reasoning_effort) => ({ reasoning_effort })),
    sign: ABOUT_EFFORT,
  }),
  reasoning: (level) => {
    const forms = {
      off: [{ enabled: false }, { effort: 'minimal' }, { effort: 'low' }],
      on: [{ enabled: true }],
      high: [{ effort: 'high' }, { enabled: true }],
    }
    return { forms: forms[level].map((reasoning) => ({ reasoning })), sign: ABOUT_EFFORT }
  },
} satisfies Record<string, (level: Thinking, description: Description) => Switch<JsonObject>>
type Name = keyof typeof SWITCHES

const BY_SERVER: Record<NonNullable<Description['server']>, Name[]> = {
  'llama.cpp': ['template', 'effort'],
  vllm: ['template', 'effort'],
  'lm-studio': ['effort'],
  ollama: ['effort'],
  openrouter: ['reasoning'],
}
const BY_HOST: [RegExp, Name[]][] = [
  [/(^|\.)openrouter\.ai$/, ['reasoning']],
  [/\.aliyuncs\.com$/, ['flag']],
  [/^api\.(deepseek\.com|z\.ai|moonshot\.(ai|cn))$|^open\.bigmodel\.cn$/, ['type']],
  [/^api\.(groq\.com|mistral\.ai|x\.ai)$|\.(googleapis|azure)\.com$/, ['effort']],
]

function namesFor(config: ModelConfig, { server }: Description): Name[] {
  if (isVendorHost(config)) return ['effort']
  if (openAiApi(config) === 'responses') {
    return server === 'llama.cpp' || server === 'vllm' ? BY_SERVER[server] : ['effort']
  }
  const { hostname } = configuredUrl(config)
  const known = BY_HOST.find(([host]) => host.test(hostname))?.[1] ?? (server && BY_SERVER[server])
  // A server ignores or refuses the ones that it does not know.
  return known ?? ['flag', 'template', 'effort']
}

/** The switches that may set this server's thinking. Where a refusal fits several, the first is blamed. */
export function thinkingSwitches(
  config: ModelConfig,
  level: Thinking | undefined,
  description: Description,
): Switch<JsonObject>[] {
  if (level === undefined || description.thinking === false) return []
  return namesFor(config, description).map((name) => SWITCHES[name](level, description))
}
