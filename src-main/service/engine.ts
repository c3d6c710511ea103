import type { Changelog } from '../changelog/changelog'
import type { Log } from '../log'
import type { McpPool } from '../mcp/pool'
import type { Network } from '../network/fetch'
import type { Rules } from '../policy/policy'
import type { Sandbox } from '../sandbox/sandbox'
import type { BackgroundJobs } from '../shell/background-jobs'
import type { Terminals } from '../shell/terminals/terminals'
import type { Store } from '../store/store'
import type { ToolThreads } from '../tools/offload/offload'
import type { CommandInputs } from './command-inputs'
import type { Configs } from './configs'
import type { Downloads } from './downloads'
import type { Hub } from './hub'
import type { ModelAccess } from './model-access'
import type { Processes } from './processes/processes'
import type { Children } from './work'

/** The long-lived parts of one running Loom. */
export interface Engine {
  id: string
  home: string
  store: Store
  configs: Configs
  changelog: Changelog
  children: Children
  downloads: Downloads
  hub: Hub
  inputs: CommandInputs
  jobs: BackgroundJobs
  mcp: McpPool
  models: ModelAccess
  network: Network
  processes: Processes
  sandbox: Sandbox
  terminals: Terminals
  threads: ToolThreads
  log: Log
  /** Whether anybody is there to answer a prompt. */
  interactive: boolean
  audience: 'window' | 'terminal' | undefined
  /** Rules from the command line, on top of those in the config. */
  rules: Pick<Rules, 'allow' | 'deny'>
  /** Aborted when Loom shuts down. */
  closing: AbortSignal
}
