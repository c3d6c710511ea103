import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ScriptedCall } from '../../e2e/model-server/types'
import { cached } from '../../scripts/lib/cache.mjs'
import { root } from '../../scripts/lib/paths.mjs'
import { say } from '../../scripts/lib/report.mjs'
import { npm, runOrFail } from '../../scripts/lib/run.mjs'

const PEERS = {
  '@mariozechner/pi-coding-agent': '0.73.1',
  '@openai/codex': '0.177.3',
  'opencode-ai': '1.19.5',
}

export interface Agent {
  name: string
  format: 'chat' | 'responses'
  command: [program: string, ...args: string[]]
  env?: Record<string, string>
  /** Its settings file, from the user's home. */
  config(url: string): [path: string, text: string]
  /** The paths are absolute. */
  read(path: string): ScriptedCall
}

/** One that takes snapshots, so that its changes can be undone. */
export interface UndoingAgent extends Agent {
  edit(path: string, before: string, after: string): ScriptedCall
  shell(command: string): ScriptedCall
}

export const loom: UndoingAgent = {
  name: 'Loom',
  format: 'chat',
  command: [process.execPath, join(root, 'bin/loom.cjs'), 'cowork', '-p', 'go', '--permission-mode', 'auto'],
  config: (url) => [
    '.loom/config.yaml',
    `models:\n  main: { provider: openai, model: m, base_url: '${url}', context_window: 200000 }\n`,
  ],
  read: (path) => ({ name: 'read_file', arguments: { path } }),
  edit: (path, old_string, new_string) => ({
    name: 'edit_file',
    arguments: { path, old_string, new_string },
  }),
  shell: (command) => ({ name: 'shell_execute', arguments: { command } }),
}

/** Into the cache, so that none becomes a dependency. */
function install(): Promise<string> {
  return cached(`peers-${Object.values(PEERS).join('-')}`, async (scratch) => {
    say('Installing the peers. This takes some minutes and 1 GB, once…')
    const cwd = join(scratch, 'peers')
    mkdirSync(cwd)
    writeFileSync(join(cwd, 'package.json'), JSON.stringify({ dependencies: PEERS }))
    await runOrFail('The peers could not be installed.', npm('install', '--no-audit', '--no-fund'), { cwd })
    return cwd
  })
}

/** Each has its updates, telemetry and downloads turned off. */
export async function peers(): Promise<{ pi: Agent; codex: Agent; opencode: UndoingAgent }> {
  const programs = join(await install(), 'node_modules/.bin')
  const pi: Agent = {
    name: 'pi',
    format: 'chat',
    command: [join(programs, 'pi'), '-p', '--provider', 'mock', '--model', 'm', 'go'],
    env: { PI_OFFLINE: '1', PI_TELEMETRY: '0' },
    config: (baseUrl) => [
      '.pi/agent/models.json',
      JSON.stringify({
        providers: { mock: { baseUrl, api: 'openai-completions', apiKey: 'x', models: [{ id: 'm' }] } },
      }),
    ],
    read: (path) => ({ name: 'read', arguments: { path } }),
  }

  const unwanted = ['plugins', 'apps', 'api_key_model_discovery', 'daemon_updates', 'daemon_auto_start']
  const codex: Agent = {
    name: 'Codex',
    format: 'responses',
    command: [join(programs, 'codex'), 'exec', 'go'],
    config: (url) => [
      '.codex/config.toml',
      [
        'model = "m"',
        'model_provider = "mock"',
        'check_for_update_on_startup = false',
        'analytics.enabled = false',
        ...unwanted.map((feature) => `features.${feature} = false`),
        `model_providers.mock = { name = "mock", base_url = "${url}", wire_api = "responses" }`,
      ].join('\n'),
    ],
    // It has no tool that reads.
    read: (path) => ({ name: 'exec_command', arguments: { cmd: `cat '${path}'` } }),
  }

  const disabled = ['AUTOUPDATE', 'MODELS_FETCH', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS']
  const opencode: UndoingAgent = {
    name: 'opencode',
    format: 'chat',
    command: [join(programs, 'opencode'), 'run', '-m', 'mock/m', '--title', 't', 'go'],
    env: {
      OPENCODE_PURE: '1',
      ...Object.fromEntries(disabled.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
    },
    config: (baseURL) => [
      '.config/opencode/opencode.json',
      JSON.stringify({
        provider: {
          mock: { npm: '@ai-sdk/openai-compatible', options: { baseURL, apiKey: 'x' }, models: { m: {} } },
        },
      }),
    ],
    read: (filePath) => ({ name: 'read', arguments: { filePath } }),
    edit: (filePath, oldString, newString) => ({
      name: 'edit',
      arguments: { filePath, oldString, newString },
    }),
    shell: (command) => ({ name: 'bash', arguments: { command, description: 'Change a file' } }),
  }
  return { pi, codex, opencode }
}
