import { z } from 'zod'
import { Empty, MaybeInWorkspace, operation, Path } from './operation'
import { PageQuery, pageOf } from './page'
import { ProcessDefinition, ProcessName } from './process-definition'
import { ModelName } from './settings'

/** A name, a path to a .yaml file or a folder, or `off`. A relative path starts at the workspace. */
export const ProcessRef = z.string().trim().min(1, 'Name a process.').max(4096)

export const Finding = z.object({
  severity: z.enum(['error', 'warning']),
  file: z.string(),
  line: z.number(),
  /** Such as `phases[1].depends_on`. Empty where it is about no key. */
  key: z.string(),
  message: z.string(),
})
export type Finding = z.infer<typeof Finding>

export const ProcessSource = z.object({
  /** `user`: in Loom's home. `path`: named by its path, which trusts its YAML and not its code. */
  kind: z.enum(['built-in', 'user', 'workspace', 'path']),
  /** Its YAML file. Null for a built-in one. */
  file: z.string().nullable(),
  /** Null where it is a single file. */
  folder: z.string().nullable(),
})
export type ProcessSource = z.infer<typeof ProcessSource>

/** Where a package came from. Reviewing the same `source`, `ref` and `subfolder` again is an update. */
export const PackageOrigin = z.object({
  /** An absolute path, or a URL without its login. For an upload, the file's name. */
  source: z.string(),
  kind: z.enum(['folder', 'file', 'archive', 'git', 'upload']),
  ref: z.string().nullable(),
  subfolder: z.string().nullable(),
  commit: z.string().nullable(),
})
export type PackageOrigin = z.infer<typeof PackageOrigin>

export const ToolEffect = z.enum(['reads', 'writes', 'runs', 'network'])

/** A file of a package's tools/ folder, as it reads without running it. */
export const BundledTool = z.object({
  /** From the package's folder, with `/`. */
  file: z.string(),
  /** Null where only running it would tell. */
  name: z.string().nullable(),
  description: z.string(),
  /** The author's claim. All four where there is none. */
  effects: z.array(ToolEffect),
  /** Null for a file that is not text. */
  code: z.string().nullable(),
  /** Why it cannot be used, such as its language or a name that is taken. */
  unavailable: z.string().nullable(),
})
export type BundledTool = z.infer<typeof BundledTool>

export const ProcessSummary = z.object({
  name: z.string(),
  version: z.string(),
  description: z.string(),
  author: z.string(),
  tags: z.array(z.string()),
  phases: z.number(),
  source: ProcessSource,
  /** Null unless Loom installed it. */
  installed: PackageOrigin.nullable(),
  /** The kind of the process with the same name that this one takes the place of. */
  overrides: ProcessSource.shape.kind.nullable(),
  /** With an error among them, it cannot be used. */
  findings: z.array(Finding),
})
export type ProcessSummary = z.infer<typeof ProcessSummary>

export const ProcessDetail = ProcessSummary.extend({
  /** Null where the file has errors. */
  definition: ProcessDefinition.nullable(),
  text: z.string(),
  tools: z.array(BundledTool),
})
export type ProcessDetail = z.infer<typeof ProcessDetail>

export const ActiveProcess = z.object({
  /** Null where there is none. Where `problem` is set, the name or path as it was given. */
  name: z.string().nullable(),
  /** `session`: it was named for this session alone. `default`: by process.default. */
  chosen_by: z.enum(['session', 'workspace', 'default']).nullable(),
  description: z.string(),
  source: ProcessSource.nullable(),
  tools: z.object({
    bundled: z.array(z.string()),
    required: z.array(z.string()),
    excluded: z.array(z.string()),
  }),
  warnings: z.array(z.string()),
  /** Why it cannot be used now. No turn or task starts until that is mended, or it is turned off. */
  problem: z.string().nullable(),
})
export type ActiveProcess = z.infer<typeof ActiveProcess>

export const TestResult = z.object({
  id: z.string(),
  mode: z.enum(['deterministic', 'live']),
  status: z.enum(['passed', 'failed', 'skipped']),
  /** Why it failed or was skipped. */
  reasons: z.array(z.string()),
  /** Of a live run. */
  task_id: z.string().optional(),
})
export type TestResult = z.infer<typeof TestResult>

const MAX_YAML_CHARS = 256 * 1024
const Yaml = z
  .string()
  .max(MAX_YAML_CHARS, 'A process may have 256 KB. Move long texts into files beside it.')

/** With a `workspace` that is trusted, its own processes count too. */
export const processOperations = {
  /** By name. One with errors is listed with them. */
  'processes.list': operation(
    'GET /processes',
    PageQuery.extend(MaybeInWorkspace.shape),
    pageOf(ProcessSummary),
  ),
  /** Runs none of its code. */
  'processes.get': operation(
    'GET /processes/:name',
    MaybeInWorkspace.extend({ name: ProcessRef }),
    ProcessDetail,
  ),
  /** What the session, or else a new session or task in the workspace, works with. */
  'processes.active': operation(
    'GET /active-process',
    z.object({
      workspace: Path,
      session_id: z.string().min(1).optional(),
      /** Asks what a session that is made with this one would work with, and fails as making it would. */
      process: ProcessRef.optional(),
    }),
    ActiveProcess,
  ),
  /** For all conversations of the workspace, at once, and for its new tasks. A failure changes nothing. */
  'processes.use': operation(
    'PUT /active-process',
    z.object({ workspace: Path, process: ProcessRef }),
    ActiveProcess,
  ),
}

export const authorOperations = {
  /** Of `text` where that is given, else of the process itself. Runs none of its code. */
  'authoring.check': operation(
    'POST /process-checks',
    MaybeInWorkspace.extend({ process: ProcessRef.optional(), text: Yaml.optional() }).refine(
      ({ process, text }) => process !== undefined || text !== undefined,
      'Give a process or a text.',
    ),
    z.object({ name: z.string().nullable(), findings: z.array(Finding) }),
  ),
  /** The YAML that a new process starts from. */
  'authoring.template': operation(
    'GET /process-template',
    z.object({ name: ProcessName }),
    z.object({ text: z.string() }),
  ),
  /** Makes a package to start from, in a folder of its name: in Loom's processes, or else in `parent`. */
  'authoring.create': operation(
    'POST /processes',
    z.object({ name: ProcessName, parent: Path.optional() }),
    z.object({ folder: z.string(), file: z.string() }),
  ),
  /**
   * Saves one of the user's own processes, under the name in its text. `replaces` is the one that was opened, with
   * its text at the time. Without it, the name must not be one of the user's yet.
   */
  'authoring.save': operation(
    'PUT /own-process',
    z.object({ text: Yaml, replaces: z.object({ name: z.string(), text: Yaml }).optional() }),
    ProcessDetail,
  ),
  'authoring.schema': operation('GET /process-schema', Empty, z.record(z.string(), z.unknown())),
}

export const trialOperations = {
  /** Answers once all have ended. Live tests are skipped without `live`. */
  'trials.run': operation(
    'POST /process-tests',
    MaybeInWorkspace.extend({
      process: ProcessRef,
      live: z.boolean().default(false),
      /** A test's id. */
      only: z.string().optional(),
      model: ModelName.optional(),
    }),
    z.object({ name: z.string(), results: z.array(TestResult) }),
  ),
}

/** The same line in the window, the terminal and an error. */
export function findingInWords({ file, line, key, message }: Omit<Finding, 'severity'>): string {
  return `${file}:${line}: ${key && `${key}: `}${message.replace(/[^.?]$/, '$&.')}`
}

export function errorsInWords(findings: readonly Finding[]): string[] {
  return findings.filter(({ severity }) => severity === 'error').map(findingInWords)
}

export function isBroken({ findings }: { findings: Finding[] }): boolean {
  return findings.some(({ severity }) => severity === 'error')
}
