import { type Document, isAlias, parseAllDocuments, visit } from 'yaml'
import { type Fault, faultAt } from './fault'

/** The search for a repeated key takes time by the square of the keys. */
const MAX_CHARS_FOR_KEYS = 200_000

/** Unknown tags are only warnings, so `!Ref` and the like pass. */
export function yamlFault(text: string): Fault | undefined {
  const uniqueKeys = text.length <= MAX_CHARS_FOR_KEYS
  for (const document of parseAllDocuments(text, { logLevel: 'silent', prettyErrors: false, uniqueKeys })) {
    const [error] = document.errors
    const fault = error ? faultAt(text, error.pos[0], error.message) : looseAlias(text, document)
    if (fault) return fault
  }
  return undefined
}

/** Mostly a pattern such as `*.js` without its quotes. */
function looseAlias(text: string, document: Document): Fault | undefined {
  const anchors = new Set<string | undefined>()
  let fault: Fault | undefined
  visit(document, {
    Node(_key, node) {
      if (!isAlias(node)) anchors.add(node.anchor)
      else if (!anchors.has(node.source))
        fault ??= faultAt(
          text,
          node.range?.[0] ?? 0,
          'This alias has no anchor. Text that starts with * needs quotes',
        )
    },
  })
  return fault
}
