import { z } from 'zod'
import { attentionOperations } from './attention'
import { changeOperations } from './change-operations'
import { commandOperations } from './commands'
import { composerOperations } from './composer'
import { deliverableOperations } from './deliverables'
import { doctorOperations } from './doctor'
import { downloadOperations } from './downloads'
import { fileOperations } from './files'
import { historyOperations } from './history'
import { jobOperations } from './jobs'
import { lessonOperations } from './lessons'
import { mcpOperations } from './mcp'
import { mcpSettingsOperations } from './mcp-settings'
import { Empty, operation, Path } from './operation'
import { packageOperations } from './packages'
import { PageQuery, pageOf } from './page'
import { permissionOperations } from './permission-operations'
import { authorOperations, processOperations, trialOperations } from './processes'
import { runnerOperations } from './runner'
import { sessionOperations } from './session-operations'
import { Workspace } from './sessions'
import { settingsOperations } from './settings-operations'
import { setupOperations } from './setup'
import { skillOperations } from './skills'
import { taskOperations } from './task-operations'
import { terminalOperations } from './terminals'
import { tourOperations } from './tour'
import { webhookOperations } from './webhooks'

/** Every command and query. IPC and HTTP are both generated from this table. */
export const contract = {
  'app.info': operation(
    'GET /info',
    Empty,
    /** `workspace` is the folder that Loom was started with, if any. */
    z.object({ version: z.string(), user_home: z.string(), workspace: z.string().nullable() }),
  ),

  'workspaces.list': operation('GET /workspaces', PageQuery, pageOf(Workspace)),
  'workspaces.open': operation('POST /workspaces', z.object({ path: Path }), Workspace),
  /** For picking a folder where there is no native dialog. It starts in the user's home. */
  'folders.list': operation(
    'GET /folders',
    PageQuery.extend({ path: Path.optional() }),
    z.object({
      path: z.string(),
      parent: z.string().nullable(),
      folders: pageOf(z.object({ name: z.string(), path: z.string() })),
    }),
  ),

  ...sessionOperations,

  ...historyOperations,
  ...attentionOperations,
  ...composerOperations,
  ...fileOperations,
  ...terminalOperations,
  ...changeOperations,
  ...taskOperations,
  ...webhookOperations,
  ...deliverableOperations,
  ...processOperations,
  ...packageOperations,
  ...authorOperations,
  ...trialOperations,
  ...mcpOperations,
  ...mcpSettingsOperations,
  ...skillOperations,
  ...commandOperations,
  ...lessonOperations,
  ...jobOperations,
  ...permissionOperations,
  ...setupOperations,
  ...runnerOperations,
  ...downloadOperations,
  ...tourOperations,
  ...doctorOperations,

  ...settingsOperations,
}

export type OperationName = keyof typeof contract
export type Input<Name extends OperationName> = z.input<(typeof contract)[Name]['input']>
export type ParsedInput<Name extends OperationName> = z.output<(typeof contract)[Name]['input']>
export type Output<Name extends OperationName> = z.output<(typeof contract)[Name]['output']>
