import { extname } from 'node:path'
import { toLf } from '../../workspace/lines'
import { decodeText } from '../../workspace/text'
import { languageOf } from '../code/languages'
import { codeFault } from './code'
import type { Reading } from './fault'
import { jsonFault, jsonLinesFault } from './json'
import { yamlFault } from './yaml'

async function parse(path: string, bytes: Uint8Array): Promise<Reading | undefined> {
  const decoded = await decodeText(Buffer.from(bytes))
  if (!decoded) return undefined
  const text = toLf(decoded.text)
  const name = path.toLowerCase()
  const extension = extname(name)
  if (['.json', '.jsonc'].includes(extension)) return { format: 'JSON', fault: jsonFault(text, name) }
  if (extension === '.jsonl') return { format: 'JSON Lines', fault: jsonLinesFault(text) }
  if (['.yaml', '.yml'].includes(extension)) return { format: 'YAML', fault: yamlFault(text) }
  const language = languageOf(path, text)
  return language && { format: language.name, fault: await codeFault(language.grammar, text) }
}

export const tasks = { parse }
