import { randomUUID } from 'node:crypto'
import { homedir } from 'node:os'
import type { Input, OperationName, Output } from '@shared/contract'
import { Changelog } from '../changelog/changelog'
import { prepareHome } from '../config/home'
import { loomHome } from '../config/home-path'
import { openKeys } from '../config/keys'
import { LoomError, shuttingDown, toLoomError } from '../errors'
import { openLog } from '../log'
import { McpPool } from '../mcp/pool'
import { createFetch } from '../network/fetch'
import { Sandbox } from '../sandbox/sandbox'
import { BackgroundJobs } from '../shell/background-jobs'
import { Terminals } from '../shell/terminals/terminals'
import { openStore } from '../store/store'
import { ToolThreads } from '../tools/offload/offload'
import { VERSION } from '../version'
import { CommandInputs } from './command-inputs'
import { Configs } from './configs'
import type { PrintPdf } from './deliverables/export'
import { Downloads } from './downloads'
import type { Engine } from './engine'
import type { OpenDocument } from './files/open'
import { attentionHandlers } from './handlers/attention'
import { authoringHandlers } from './handlers/authoring'
import { changeHandlers } from './handlers/changes'
import { commandHandlers } from './handlers/commands'
import { composerHandlers } from './handlers/composer'
import { deliverableHandlers } from './handlers/deliverables'
import { doctorHandlers } from './handlers/doctor'
import { fileHandlers } from './handlers/files'
import { jobHandlers } from './handlers/jobs'
import { lessonHandlers } from './handlers/lessons'
import { mcpHandlers } from './handlers/mcp'
import { mcpSettingsHandlers } from './handlers/mcp-settings'
import { packageHandlers } from './handlers/packages'
import { permissionHandlers } from './handlers/permissions'
import { processHandlers } from './handlers/processes'
import { runnerHandlers } from './handlers/runner'
import { sessionHandlers } from './handlers/sessions'
import { settingsHandlers } from './handlers/settings'
import { setupHandlers } from './handlers/setup'
import { skillHandlers } from './handlers/skills'
import { taskHandlers } from './handlers/tasks'
import { terminalHandlers } from './handlers/terminals'
import { tourHandlers } from './handlers/tour'
import { trialHandlers } from './handlers/trials'
import { webhookHandlers } from './handlers/webhooks'
import { workspaceHandlers } from './handlers/workspaces'
import { endJobsIfDeleted } from './history/delete'
import { Hub, type Listener } from './hub'
import { learningFrom } from './learning/learn-from-user'
import { withInput } from './inputs'
import { ModelAccess } from './model-access'
import { Processes } from './processes/processes'
import { Tasks } from './tasks/tasks'
import { runSubAgent } from './turns/sub-agent'
import { Turns } from './turns/turns'
import { Webhooks } from './webhooks/webhooks'

export interface ServiceOptions {
  /** Without anybody to ask, a call that needs approval is denied. */
  interactive: boolean
  /** Who follows its turns. For either, sessions get titles. With a window, a turn that ends stays unread until it is looked at. */
  audience?: Engine['audience']
  /** Without it, a PDF export is a page for a browser to print. */
  printPdf?: PrintPdf
  /** Only the desktop app has it, and so only that opens files in other programs. */
  openDocument?: OpenDocument
  /** Programs wait on it for webhooks, so it keeps looking for those that other Looms leave. */
  serves?: boolean
  home?: string
  /** The folder that Loom was started with. */
  workspace?: string
  rules?: Engine['rules']
  /** The built store worker. With it, SQLite runs off the main thread. */
  storeWorker?: string
  /** The built scan worker. With it, snapshots are taken off the main thread. */
  scanWorker?: string
  /** The built tool worker. With it, documents and pages are parsed off the main thread. */
  toolWorker?: string
  /** The system's proxy for a URL, as a PAC result. */
  resolveProxy?: (url: string) => Promise<string>
}

/** The contract, implemented. Every failure is a LoomError. */
export interface Service {
  call<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>>
  /** For IPC and HTTP, where neither the name nor the input can be trusted. */
  dispatch(name: unknown, input: unknown): Promise<unknown>
  subscribe(listener: Listener): () => void
  /** The `seq` of the latest event. The next one has one more. */
  lastSeq(): number
  /** Says that a person is at a window, so that a command which asks for input waits. Gives the way to take that back. */
  attend(): () => void
  /** Stops every turn, job and terminal, waits until each is stored, and lets go of the database. */
  close(): Promise<void>
}

export async function openService(options: ServiceOptions): Promise<Service> {
  const home = await prepareHome(options.home ?? loomHome())
  const log = openLog(home)
  const store = await openStore(home, options.storeWorker)
  const network = createFetch({ resolveProxy: options.resolveProxy })
  const closing = new AbortController()
  const configs = new Configs(home, store)
  const engine: Engine = {
    id: randomUUID(),
    home,
    store,
    configs,
    log,
    children: {
      spawn: (caller, prompt, readOnly) => runSubAgent(engine, turns, caller, { prompt, readOnly }),
      delegate: (caller, goal) => tasks.delegate(caller, goal),
    },
    downloads: new Downloads(),
    hub: new Hub(log),
    inputs: new CommandInputs(log),
    jobs: new BackgroundJobs(
      (sessionId, asks) => engine.hub.emit(sessionId, { type: 'jobs', ...(asks && { asks }) }),
      (sessionId) => void endJobsIfDeleted(engine, sessionId),
    ),
    changelog: new Changelog({
      store,
      home,
      log,
      scanWorker: options.scanWorker,
      onChanges: (sessionId) => engine.hub.emit(sessionId, { type: 'changes' }),
    }),
    mcp: new McpPool({ home, network, log }),
    models: new ModelAccess(home, openKeys(home), network.plainFetch),
    network,
    processes: new Processes({ home, store, configs, closing: closing.signal }),
    sandbox: new Sandbox(),
    terminals: new Terminals(log),
    threads: new ToolThreads(options.toolWorker),
    interactive: options.interactive,
    audience: options.audience,
    rules: options.rules ?? { allow: [], deny: [] },
    closing: closing.signal,
  }
  const turns = new Turns(engine)
  const tasks = new Tasks(engine, turns)
  const webhooks = new Webhooks(engine)
  const handlers = learningFrom(engine, {
    'app.info': async () => ({
      version: VERSION,
      user_home: homedir(),
      workspace: options.workspace ?? null,
    }),
    'approvals.list': async () => ({ items: engine.hub.openPrompts() }),
    ...workspaceHandlers(engine),
    ...sessionHandlers(engine, turns),
    ...attentionHandlers(engine),
    ...composerHandlers(engine, turns),
    ...fileHandlers(engine, options.openDocument),
    ...terminalHandlers(engine),
    ...changeHandlers(engine, turns),
    ...taskHandlers(engine, turns, tasks),
    ...webhookHandlers(engine, webhooks),
    ...deliverableHandlers(engine, options.printPdf),
    ...processHandlers(engine),
    ...packageHandlers(engine),
    ...authoringHandlers(engine),
    ...trialHandlers(engine, tasks),
    ...mcpHandlers(engine),
    ...mcpSettingsHandlers(engine),
    ...skillHandlers(engine),
    ...commandHandlers(engine),
    ...lessonHandlers(engine),
    ...jobHandlers(engine),
    ...permissionHandlers(engine),
    ...settingsHandlers(engine),
    ...setupHandlers(engine),
    ...runnerHandlers(engine),
    ...tourHandlers(engine),
    ...doctorHandlers(engine),
    'downloads.list': async () => ({ items: engine.downloads.list() }),
    'downloads.cancel': ({ id }) => engine.downloads.cancel(id).then(() => ({})),
  })
  const underWay = new Set<Promise<unknown>>()

  async function dispatch(name: unknown, input: unknown): Promise<unknown> {
    if (closing.signal.aborted) throw shuttingDown()
    if (typeof name !== 'string' || !Object.hasOwn(handlers, name))
      throw new LoomError('not_found', `There is no operation "${String(name)}".`)
    const operation = name as OperationName
    const work = withInput(operation, input, handlers[operation] as (input: unknown) => Promise<unknown>)
    underWay.add(work)
    try {
      return await work
    } catch (error) {
      const failure = toLoomError(error)
      if (failure.code === 'internal' && !closing.signal.aborted) log.error(`${name} failed`, error)
      throw failure
    } finally {
      underWay.delete(work)
    }
  }

  async function close(): Promise<void> {
    closing.abort()
    await Promise.all([
      turns.stopAll(),
      engine.jobs.close(),
      engine.terminals.close(),
      engine.downloads.close(),
    ])
    await Promise.allSettled([...underWay, ...tasks.background, engine.mcp.close(), webhooks.close()])
    await engine.changelog.close()
    await Promise.all([
      store.close(),
      engine.models.close(),
      engine.sandbox.close(),
      engine.threads.close(),
      network.close(),
      log.flush(),
    ])
  }

  await turns.recover().catch((error: unknown) => log.error('Cannot settle what was cut off', error))
  // A short command must not wait for somebody else's receiver.
  if (options.interactive) webhooks.resume({ again: options.serves ?? false })
  let closed: Promise<void> | undefined
  return {
    dispatch,
    call: dispatch as Service['call'],
    subscribe: (listener) => engine.hub.subscribe(listener),
    lastSeq: () => engine.hub.lastSeq,
    attend: () => engine.inputs.attend(),
    close: () => (closed ??= close()),
  }
}
