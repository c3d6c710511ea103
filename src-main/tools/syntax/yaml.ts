import { parseAllDocuments } from 'yaml'
import { type Fault, faultAt } from './fault'

export function yamlFault(text: string): Fault | undefined {
  const documents = parseAllDocuments(text, { logLevel: 'silent', prettyErrors: false })
  const error = documents.flatMap(({ errors }) => errors)[0]
  return error && faultAt(text, error.pos[0], error.message)
}
