import { resolve } from 'node:path'
import type { SandboxStatus, Verdict } from '@shared/permissions'
import type { Config } from '../../config/config'
import { scriptsOf } from '../../hooks/scripts'
import type { Policy } from '../../policy/decide'
import { realPathsOf } from '../../sandbox/disk'
import { isInside } from '../../workspace/paths'
import type { WorkspaceConfig } from '../configs'
import type { Engine } from '../engine'
import { outputFolderOf } from '../history/outputs'
import type { Authority } from '../work'
import { listRules } from './rule-book'

const ON =
  'Commands can write only in the workspace and in temporary folders, and reach the network only by permission.'
const OFF =
  'permissions.sandbox is "off" in the config, so commands run with all of your rights. Set it to "auto" to turn the sandbox on.'

export async function sandboxStatus(
  { sandbox }: Pick<Engine, 'sandbox'>,
  { permissions }: Config,
): Promise<SandboxStatus> {
  if (permissions.sandbox === 'off') return { state: 'off', required: false, detail: OFF }
  const problem = await sandbox.problem()
  const required = permissions.sandbox === 'required'
  return { state: problem === undefined ? 'on' : 'unavailable', required, detail: problem ?? ON }
}

/**
 * The policy as it stands now. `id` is the session whose rules hold. `sandbox` is looked up only for a call that runs
 * a command.
 */
export async function policyOf(
  engine: Engine,
  { id, workspace, mode, grants }: Authority & { id: string; workspace: string },
  setup: WorkspaceConfig,
  sandbox: SandboxStatus | undefined,
): Promise<Policy> {
  const { home } = engine
  const entries = await listRules(engine, setup, { workspace, session_id: id })
  const rules = (wanted: Verdict): string[] =>
    entries.filter(({ verdict }) => verdict === wanted).map(({ rule }) => rule)
  return {
    mode,
    grants,
    allow: rules('allow'),
    ask: rules('ask'),
    deny: rules('deny'),
    sandbox: sandboxInPolicy(sandbox),
    workspace,
    home,
    outputFolder: outputFolderOf(home, id),
    hookScripts: await hookScripts(workspace, setup),
  }
}

function sandboxInPolicy(status: SandboxStatus | undefined): Policy['sandbox'] {
  if (status?.state === 'on') return status.required ? 'required' : 'on'
  return status?.required ? 'missing' : 'off'
}

/** Those of hooks and of trusted MCP servers in the workspace, by their names and by where links lead. */
async function hookScripts(
  workspace: string,
  { config, offer, serversTrusted }: WorkspaceConfig,
): Promise<string[]> {
  const ofHooks = scriptsOf(config.hooks).filter((script) => /[./]/.test(script))
  const ofServers = offer.files.flatMap(({ path, ofServer }) => (serversTrusted && ofServer ? path : []))
  const named = [...ofHooks, ...ofServers].map((script) => resolve(workspace, script))
  const paths = [...named, ...(await realPathsOf(named))]
  return [...new Set(paths)].filter((path) => path !== workspace && isInside(workspace, path))
}
