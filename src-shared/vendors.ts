import { z } from 'zod'

export const VendorId = z.enum([
  'anthropic',
  'openai',
  'openrouter',
  'google',
  'mistral',
  'groq',
  'deepseek',
  'xai',
])
export type VendorId = z.infer<typeof VendorId>

export interface Vendor {
  label: string
  /** Who gets what is sent there. */
  company?: string
  url: string
  keyVariable: string
  /** The page where keys are made. */
  keysUrl: string
  /** A start that only this vendor's keys have. */
  keyPrefix?: string
}

export const VENDORS: Record<VendorId, Vendor> = {
  anthropic: {
    label: 'Anthropic',
    url: 'https://api.anthropic.com',
    keyVariable: 'ANTHROPIC_API_KEY',
    keysUrl: 'https://platform.claude.com/settings/keys',
    keyPrefix: 'sk-ant-',
  },
  openai: {
    label: 'OpenAI',
    url: 'https://api.openai.com/v1',
    keyVariable: 'OPENAI_API_KEY',
    keysUrl: 'https://platform.openai.com/api-keys',
    keyPrefix: 'sk-proj-',
  },
  openrouter: {
    label: 'OpenRouter',
    company: 'OpenRouter and its providers',
    url: 'https://openrouter.ai/api/v1',
    keyVariable: 'OPENROUTER_API_KEY',
    keysUrl: 'https://openrouter.ai/settings/keys',
    keyPrefix: 'sk-or-',
  },
  google: {
    label: 'Google',
    url: 'https://generativelanguage.googleapis.com/v1beta/openai',
    keyVariable: 'GEMINI_API_KEY',
    keysUrl: 'https://aistudio.google.com/apikey',
    keyPrefix: 'AIza',
  },
  mistral: {
    label: 'Mistral',
    url: 'https://api.mistral.ai/v1',
    keyVariable: 'MISTRAL_API_KEY',
    keysUrl: 'https://console.mistral.ai/api-keys',
  },
  groq: {
    label: 'Groq',
    url: 'https://api.groq.com/openai/v1',
    keyVariable: 'GROQ_API_KEY',
    keysUrl: 'https://console.groq.com/keys',
    keyPrefix: 'gsk_',
  },
  deepseek: {
    label: 'DeepSeek',
    url: 'https://api.deepseek.com/v1',
    keyVariable: 'DEEPSEEK_API_KEY',
    keysUrl: 'https://platform.deepseek.com/api_keys',
  },
  xai: {
    label: 'xAI',
    url: 'https://api.x.ai/v1',
    keyVariable: 'XAI_API_KEY',
    keysUrl: 'https://console.x.ai',
    keyPrefix: 'xai-',
  },
}

export function recipientOfVendor(id: VendorId): { host: string; company: string } {
  const { url, label, company = label } = VENDORS[id]
  return { host: url.split('/')[2] ?? url, company }
}
