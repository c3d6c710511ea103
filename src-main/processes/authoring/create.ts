import { mkdir, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { stringify } from 'yaml'
import { NO_PROCESS } from '@shared/process-command'
import { LoomError, messageOf, systemCode } from '../../errors'
import { DEFINITION_FILE } from '../catalog'
import { RESERVED } from '../format/meaning'
import { jsonSchema } from './json-schema'
import template from './template.yaml?raw'

const SCHEMA_FILE = 'process.schema.json'

const EXAMPLE_TOOL = `// Each .js, .mjs or .ts file here is one tool, unless its name starts with _.
// To try this one, rename it to count_words.mjs.
export default {
  name: 'count_words',
  description: 'Counts the words in a text',
  parameters: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
  effects: [], // Some of 'reads', 'writes', 'runs' and 'network'.
  async execute({ text }) {
    return String(text.split(/\\s+/).filter(Boolean).length)
  },
}
`

export function templateFor(name: string): string {
  if (name === NO_PROCESS) throw new LoomError('invalid_input', `${RESERVED}.`)
  return template.replace('NAME', stringify(name).trim())
}

/** In a new folder of its name. The schema goes along, so that an editor finds it wherever the package is copied. */
export async function createPackage(name: string, parent: string): Promise<{ folder: string; file: string }> {
  const files = {
    [SCHEMA_FILE]: `${JSON.stringify(jsonSchema(), null, 2)}\n`,
    'tools/_count_words.mjs': EXAMPLE_TOOL,
    // Last, since it is what makes the folder a process.
    [DEFINITION_FILE]: `# yaml-language-server: $schema=./${SCHEMA_FILE}\n${templateFor(name)}`,
  }
  const folder = join(parent, name)
  const refuse = (error: unknown): never => {
    throw new LoomError('invalid_input', `Cannot make ${folder}: ${messageOf(error)}`, { cause: error })
  }
  await mkdir(parent, { recursive: true }).catch(refuse)
  await mkdir(folder).catch((error: unknown) =>
    refuse(systemCode(error) === 'EEXIST' ? 'it exists already. Choose another name, or remove it.' : error),
  )
  try {
    for (const [path, text] of Object.entries(files)) {
      await mkdir(dirname(join(folder, path)), { recursive: true })
      await writeFile(join(folder, path), text)
    }
  } catch (error) {
    await rm(folder, { recursive: true, force: true })
    refuse(error)
  }
  return { folder, file: join(folder, DEFINITION_FILE) }
}
