import type { Diagnosis, Examination, Finding } from '@shared/doctor'
import { type Config, configPath, loadConfig } from '../../config/config'
import { prepareHome } from '../../config/home'
import { loomHome } from '../../config/home-path'
import { openKeys } from '../../config/keys'
import { parseConfig } from '../../config/parse-config'
import { hideKeysIn } from '../../known-keys'
import { createFetch } from '../../network/fetch'
import { Sandbox } from '../../sandbox/sandbox'
import type { WorkspaceConfig } from '../configs'
import type { Engine } from '../engine'
import { existingFolder } from '../folders'
import { ModelAccess } from '../model-access'
import { sandboxStatus } from '../permissions/session-policy'
import { type ProcessLister, toolWarnings } from '../permissions/tool-warnings'
import { failed, ok, together, warning } from './diagnosis'
import { checkMcpServers } from './mcp'
import { reportModels } from './models'
import { checkProcesses } from './processes'
import { checkGit, checkRipgrep, checkShell, judgeSandbox } from './programs'
import { checkProxy } from './proxy'
import { checkRunner } from './runner'
import { checkDatabase, checkHome, checkKeys } from './storage'

const NO_MODEL = 'No model is set up. Run "loom models" to see what this computer offers, or open the app.'

type Parts = Pick<Engine, 'home' | 'models' | 'sandbox' | 'closing'> & { listProcesses: ProcessLister }
type Checks = Record<string, Diagnosis | Promise<Diagnosis>>

export async function examine(engine: Engine, request: Examination): Promise<Finding[]> {
  const { home, configs, models, sandbox, processes, closing } = engine
  const workspace = request.workspace === undefined ? undefined : await existingFolder(request.workspace)
  const [own] = await Promise.allSettled([configs.load(workspace)])
  const setup = own.status === 'fulfilled' ? own.value : undefined
  const parts = { home, models, sandbox, closing, listProcesses: () => processes.list(workspace) }
  const servers = setup && (await checkMcpServers(engine, setup, workspace))
  return checkAll(parts, request, setup, () => ({
    database: checkDatabase(home, closing),
    ...(workspace !== undefined && setup && { trust: judgeTrust(workspace, setup) }),
    ...(setup && { processes: checkProcesses(processes, setup, workspace) }),
    ...servers,
  }))
}

/** For when the engine did not start, because of `failure`. The workspace's trust is in the database, so it is left out. */
export async function examineUnopened(
  failure: unknown,
  request: Examination,
  closing: AbortSignal,
): Promise<Finding[]> {
  let home: string
  try {
    home = await prepareHome(loomHome())
  } catch (error) {
    return findingsOf({ home: failed(error), ...checkSystem(closing) })
  }
  const network = createFetch()
  const models = new ModelAccess(home, openKeys(home), network.plainFetch)
  try {
    const listProcesses: ProcessLister = async () =>
      (await import('../../processes/catalog')).listProcesses({ home })
    const parts = { home, models, sandbox: new Sandbox(), closing, listProcesses }
    return await checkAll(parts, request, undefined, () => ({ database: failed(failure) }))
  } finally {
    await Promise.all([models.close(), network.close()])
  }
}

async function checkAll(
  parts: Parts,
  request: Examination,
  setup: WorkspaceConfig | undefined,
  more: () => Checks,
): Promise<Finding[]> {
  const { home, models, closing } = parts
  const [loaded] = await Promise.allSettled([setup ?? loadConfig(home)])
  const isLoaded = loaded.status === 'fulfilled'
  // What does not depend on a broken config is checked all the same.
  const { config, warnings } = isLoaded ? loaded.value : parseConfig('', configPath(home))
  const [others, reports] = await Promise.all([
    findingsOf({
      config: isLoaded ? judgeConfig(parts, config, warnings) : failed(loaded.reason),
      home: checkHome(home),
      keys: checkKeys(models.keys),
      ...more(),
      runner: checkRunner(home, config, closing),
      sandbox: sandboxStatus(parts, config).then(judgeSandbox),
      ...checkSystem(closing),
    }),
    isLoaded ? reportModels(parts, config, request) : undefined,
  ])
  const ofModels = reports?.map(({ id, status, detail }) => ({ id: `model:${id}`, status, detail }))
  return hideKeysIn([
    ...others,
    ...(ofModels?.length === 0 ? [{ id: 'models', ...failed(NO_MODEL) }] : (ofModels ?? [])),
  ])
}

function checkSystem(closing: AbortSignal): Checks {
  return {
    shell: checkShell(closing),
    git: checkGit(),
    ripgrep: checkRipgrep(),
    proxy: checkProxy(process.env),
  }
}

/** A check that throws has failed, and the others go on. */
function findingsOf(checks: Checks): Promise<Finding[]> {
  return Promise.all(
    Object.entries(checks).map(async ([id, check]) => ({
      id,
      ...(await Promise.resolve(check).catch(failed)),
    })),
  )
}

async function judgeConfig(
  { home, listProcesses }: Parts,
  { permissions, hooks }: Config,
  warnings: string[],
): Promise<Diagnosis> {
  const rules = [...permissions.allow, ...permissions.ask, ...permissions.deny]
  const all = [...warnings, ...(await toolWarnings(rules, hooks, listProcesses))]
  return all.length > 0 ? together(all.map(warning)) : ok(`No mistakes in ${configPath(home)}`)
}

function judgeTrust(workspace: string, { trust, offer }: WorkspaceConfig): Diagnosis {
  if (trust === 'empty') return ok(`${workspace} has no settings of its own`)
  if (offer.problem !== undefined) return warning(`The folder's own settings are ignored: ${offer.problem}`)
  if (trust === 'trusted') return ok(`${workspace} is trusted`)
  const why = trust === 'changed' ? 'have changed since you trusted them' : 'are not trusted'
  return warning(`The settings of ${workspace} ${why}, so they are ignored. Review them with "loom trust".`)
}
