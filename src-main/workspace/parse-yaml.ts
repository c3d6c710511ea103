import { Document, parseDocument, YAMLParseError } from 'yaml'

/** As `parseDocument`, whose parser overflows the stack on some nestings. That is one more error of the document. */
export function parseYaml(text: string, options: Parameters<typeof parseDocument>[1]): Document {
  // A text can have an error for each character, and their stacks would take most of the time.
  const { stackTraceLimit } = Error
  Error.stackTraceLimit = 0
  try {
    return parseDocument(text, options)
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    const document = new Document()
    document.errors.push(new YAMLParseError([0, 1], 'RESOURCE_EXHAUSTION', error.message))
    return document
  } finally {
    Error.stackTraceLimit = stackTraceLimit
  }
}
