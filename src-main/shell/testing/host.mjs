// A process of its own that runs one command as Loom does, for tests that kill it.
import { spawn } from 'node:child_process'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { createServer } from 'vite'

const [command, ...variants] = process.argv.slice(2)
/** @type {import('vite').ServerOptions} */
const server = { middlewareMode: true, ws: false, watch: null }
const root = fileURLToPath(new URL('../..', import.meta.url))
const resolve = { alias: { '@shared': fileURLToPath(new URL('../../../src-shared', import.meta.url)) } }
const vite = await createServer({
  root,
  server,
  resolve,
  configFile: false,
  optimizeDeps: { noDiscovery: true },
})
const { runCommand } = await vite.ssrLoadModule('/shell/run-command.ts')
const { Sandbox } = await vite.ssrLoadModule('/sandbox/sandbox.ts')
const home = join(process.cwd(), 'home')
const occupant = {
  workspace: process.cwd(),
  home,
  outputFolder: home,
  unlocked: [],
  reach: async () => 'No.',
}

await runCommand({
  enclose: variants.includes('sandbox') ? new Sandbox().enclosing(occupant) : undefined,
  typist: variants.includes('attended') ? { isPresent: () => true, offer() {}, ask() {} } : undefined,
  command,
  cwd: process.cwd(),
  timeoutMs: 60_000,
  signal: new AbortController().signal,
  secretVariables: [],
  outputFolder: process.cwd(),
  outputBytes: 1000,
  /** @param {string} delta */
  onOutput(delta) {
    if (!delta.includes('ready')) return
    // On Linux, a child that starts now inherits the command's terminal and keeps it open.
    const child = variants.includes('bystander')
      ? spawn('sleep', ['60'], { stdio: 'ignore', detached: true })
      : undefined
    console.log(String(child?.pid ?? 0))
  },
})
