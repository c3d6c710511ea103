import { extname } from 'node:path'
import { cutLine, flatten, toLf } from '../../workspace/lines'
import { decodeText } from '../../workspace/text'
import { languageOf } from '../code/languages'
import { codeFault } from './code'
import { csvFault } from './csv'
import { type Fault, faultAt } from './fault'
import { type DataFormat, dataFormatOf } from './formats'
import { jsonFault, jsonLinesFault } from './json'
import { yamlFault } from './yaml'

const EXCERPT_CHARS = 160
/** Of Helm, Jinja, ERB and Maven. `${{ … }}` is a plain value of GitHub's. */
const TEMPLATE_TAG = /(?<!\$)\{\{[-\s]*[\w.$/#(]|\{%|<%|(?<!\w)@[\w.-]+@/
const TEMPLATE_LINE = /^[ \t]*(\{\{[-\s]*[\w.$/#(]|\{%|<%)/m
/** Models write it by mistake, and to JavaScript, Go, a shell or a CSV reader it is no error. */
const FENCE = /^\s*```[\w+#-]*\n/

const DATA_FAULTS: Record<DataFormat, (text: string, path: string) => Fault | undefined> = {
  JSON: jsonFault,
  'JSON Lines': jsonLinesFault,
  YAML: yamlFault,
  CSV: (text) => csvFault(text, ','),
  TSV: (text) => csvFault(text, '\t'),
}

export interface Reading {
  /** Such as `JSON` or `Python`. */
  format: string
  /** The first, since the rest mostly follow from it. `excerpt` is the text around it. */
  fault?: Fault & { excerpt: string }
}

/** Undefined where no parser can judge the file. */
async function parse(path: string, content: Uint8Array | string): Promise<Reading | undefined> {
  const decoded = typeof content === 'string' ? content : (await decodeText(Buffer.from(content)))?.text
  const format = dataFormatOf(path)
  if (decoded === undefined)
    return format && { format, fault: { line: 1, column: 1, message: 'It is binary, not text', excerpt: '' } }
  const text = toLf(decoded)
  if (format) return readingOf(format, text, fenceFault(text) ?? dataFault(format, path, text))

  // A #! line counts only without an extension, since run.sh.j2 is no script yet. Nor is a file in {{project}}/.
  const language = path.includes('{{') ? undefined : languageOf(path, extname(path) === '' ? text : '')
  // Qt's translations end in .ts.
  if (!language || (text.startsWith('<?xml') && language.grammar !== 'php')) return undefined
  return readingOf(language.name, text, fenceFault(text) ?? (await codeFault(language.grammar, path, text)))
}

function fenceFault(text: string): Fault | undefined {
  return FENCE.test(text) ? faultAt(text, text.indexOf('`'), 'The file is in a Markdown fence') : undefined
}

function dataFault(format: DataFormat, path: string, text: string): Fault | undefined {
  const fault = DATA_FAULTS[format](text, path)
  if (!fault || (format !== 'JSON' && format !== 'YAML')) return fault
  // A tag in quotes is just a value.
  const unquoted = lineOf(text, fault).replace(/"[^"]*"|'[^']*'/g, '')
  return { ...fault, isUnsure: TEMPLATE_TAG.test(unquoted) || TEMPLATE_LINE.test(text) }
}

function readingOf(format: string, text: string, fault: Fault | undefined): Reading {
  if (!fault) return { format }
  const around = lineOf(text, fault).slice(Math.max(0, fault.column - EXCERPT_CHARS / 2))
  const [message = '', excerpt = ''] = [fault.message, around].map((each) =>
    cutLine(flatten(each), EXCERPT_CHARS),
  )
  return { format, fault: { ...fault, message, excerpt } }
}

function lineOf(text: string, { line }: Fault): string {
  return text.split('\n', line)[line - 1] ?? ''
}

export const tasks = { parse }
