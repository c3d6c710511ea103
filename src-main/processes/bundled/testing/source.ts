/** A tool's file. `body` sees `args`, `context`, and Node's `fs`, `path` and `cp`. `more` has further fields. */
export function toolSource(name: string, body: string, more = 'effects: []'): string {
  return `import fs from 'node:fs'
import path from 'node:path'
import cp from 'node:child_process'
export default {
  name: '${name}',
  description: 'The tool ${name}.',
  async execute(args, context) { ${body} },
  ${more}
}
`
}
