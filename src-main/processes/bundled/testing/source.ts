import { listProcesses } from '../../../shell/process-list'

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

/** For a tool's body. Starts two programs, one of them detached, and prints their ids and its own. */
export const SPAWNS = `const started = [false, true].map((detached) => {
  const child = cp.spawn('sleep', ['60'], { detached, stdio: 'ignore' })
  child.unref()
  return child.pid
})
console.log(JSON.stringify([process.pid, ...started]))`

export async function stillRunning(pids: number[]): Promise<number[]> {
  return (await listProcesses(process.pid, 'NONE')).map(({ pid }) => pid).filter((pid) => pids.includes(pid))
}

/** The options for an active package "kit" with these files in tools/. */
export function kit(tools: Record<string, string>, definition: object = {}) {
  const files = Object.entries(tools).map(([name, code]) => [`kit/tools/${name}`, code])
  return {
    processes: { 'kit/process.yaml': { name: 'kit', ...definition }, ...Object.fromEntries(files) },
    process: { default: 'kit' },
  }
}
