import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { stringify } from 'yaml'
import {
  type Format,
  type ModelServer,
  startModelServer,
  type Step,
  type Traits,
} from '../../../e2e/model-server'
import { tempFolder } from '../../testing/temp'

export interface FixtureOptions {
  files?: Record<string, string | Buffer>
  format?: Format
  /** What the served model is like. */
  traits?: Partial<Traits>
  /** More settings of the session's model. */
  model?: object
  spending_limit?: object
  permissions?: object
  snapshots?: object
  hooks?: object
  web?: object
  tasks?: object
  process?: object
  mcp_servers?: object
  /** Files for the user's processes folder. An object is written as YAML. */
  processes?: Record<string, string | object>
  /** More models on the same server, by name, each with its settings. */
  moreModels?: Record<string, object>
}

export interface Fixture {
  home: string
  workspace: string
  server: ModelServer
  /** Undefined where there is no such file. */
  read(path: string): string | undefined
  write(path: string, content: string): void
  /** The texts of the tool results in the latest request. */
  resultsSent(): string[]
}

process.env.LOOM_KEY_STORAGE = 'file'

/** A home, a workspace and a scripted model. The test fails if the model server refused any request. */
export async function createFixture({
  files,
  format = 'chat',
  traits,
  model,
  moreModels = {},
  processes = {},
  ...sections
}: FixtureOptions = {}): Promise<Fixture> {
  const server = await startModelServer(traits)
  const more = Object.entries(moreModels).map(([name, own]) => [name, { ...server.config(format), ...own }])
  const models = {
    main: { ...server.config(format), ...model },
    other: server.config('anthropic'),
    ...Object.fromEntries(more),
  }
  const home = tempFolder({
    'config.yaml': stringify({ default_model: 'main', models, ...sections }),
    ...Object.fromEntries(
      Object.entries(processes).map(([path, content]) => [
        `processes/${path}`,
        typeof content === 'string' ? content : stringify(content),
      ]),
    ),
  })
  const workspace = tempFolder(files)
  onTestFinished(async () => {
    await server.close()
    expect(server.rejections).toEqual([])
  })
  return {
    home,
    workspace,
    server,
    read: (path) =>
      existsSync(join(workspace, path)) ? readFileSync(join(workspace, path), 'utf8') : undefined,
    write: (path, content) => writeFileSync(join(workspace, path), content),
    resultsSent: () =>
      (server.requests.at(-1)?.messages ?? []).filter(({ role }) => role === 'tool').map(({ text }) => text),
  }
}

type Call = NonNullable<Step['calls']>[number]

export const call = {
  read: (path: string): Call => ({ name: 'read_file', arguments: { path } }),
  write: (path: string, content: string): Call => ({ name: 'write_file', arguments: { path, content } }),
  edit: (path: string, old_string: string, new_string: string): Call => ({
    name: 'edit_file',
    arguments: { path, old_string, new_string },
  }),
  move: (source: string, destination: string): Call => ({
    name: 'move_file',
    arguments: { source, destination },
  }),
  delete: (path: string): Call => ({ name: 'delete_file', arguments: { path } }),
  shell: (command: string): Call => ({ name: 'shell_execute', arguments: { command } }),
  /** Changes nothing, but is not known to only read, so it is asked about and watched. */
  watched: (command = 'true'): Call => call.shell(`touch -c nothing; ${command}`),
  background: (command: string): Call => ({
    name: 'shell_execute',
    arguments: { command, background: true },
  }),
}

/** `wait` is a command that runs until the test calls `go`. */
export function signalFile(): { wait: string; go(): void } {
  const path = join(tempFolder(), 'go')
  return { wait: `until [ -e ${path} ]; do sleep 0.02; done`, go: () => writeFileSync(path, '') }
}
