import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'

/** An entry of `mcp_servers`. Nothing here needs Vitest, so the window tests can use it too. */
export interface StdioSettings {
  command: string
  args: string[]
}

export interface Script {
  /**
   * In place of its own: echo{text}, reply{result}, write{path, text}, refuse{text}, env, big{count}, hang, freeze,
   * crash, log{text}, set_tools{tools} and progress{count, ms}. A name gets a plain schema, and anything else is
   * listed as it is. A tool that is not one of its own answers `NAME got ARGUMENTS`.
   */
  tools?: unknown[]
  /** Adds tool_0, tool_1 and so on. */
  many?: number
  pageSize?: number
  /** Its list always has a next page. */
  endless?: boolean
  /** It says that its list has changed whenever it is asked for it. */
  restless?: boolean
  /** It leaves out its version, and writes `null` for what it has not. */
  careless?: boolean
  instructions?: string
  start?: 'crash' | 'hang'
  /** It starts well once this file exists. */
  mendedBy?: string
  /** Printed at its start, on stderr and on stdout. */
  stderr?: string
  junk?: string
  /** It and a detached child ignore the end of stdin and SIGTERM. */
  stubborn?: boolean
  /** A file for its process ids and all that it receives. */
  journal?: string
}

const node = (...args: string[]): StdioSettings => ({ command: process.execPath, args })
const reference = (name: string): string =>
  createRequire(import.meta.url).resolve(`@modelcontextprotocol/server-${name}/dist/index.js`)

export const everythingServer = (transport = 'stdio'): StdioSettings =>
  node(reference('everything'), transport)

export const filesystemServer = (...folders: string[]): StdioSettings =>
  node(reference('filesystem'), ...folders)

export const scriptedServer = (script: Script = {}): StdioSettings =>
  node(fileURLToPath(new URL('scripted-server.mjs', import.meta.url)), JSON.stringify(script))
