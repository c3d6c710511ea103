import { isSpecType } from '@modelcontextprotocol/client'
import { isMapping } from '../parse-json'
import { cutLine } from '../workspace/lines'

type Fields = Record<string, unknown>

const MAX_ODD_PART_CHARS = 20_000

/** Many languages write `null` for a field that is not set, which the protocol does not allow. */
export function withoutNulls(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null))
}

/** The SDK refuses a whole answer for one slip, and by then the call has run. */
export function mendResult(given: Fields): Fields {
  const result = withoutNulls(given)
  if ('protocolVersion' in result) {
    const about = isMapping(result.serverInfo) ? withoutNulls(result.serverInfo) : {}
    const capabilities = isMapping(result.capabilities) ? withoutNulls(result.capabilities) : {}
    return { ...result, capabilities, serverInfo: { name: 'a server', version: '', ...about } }
  }
  return 'content' in result ? { ...result, content: [result.content].flat().map(mendPart) } : result
}

/** The model can still read a part of no known kind. */
function mendPart(given: unknown): unknown {
  const part = isMapping(given) ? withoutNulls(given) : given
  if (isSpecType.ContentBlock(part)) return part
  return {
    type: 'text',
    text: typeof part === 'string' ? part : cutLine(JSON.stringify(part), MAX_ODD_PART_CHARS),
  }
}
