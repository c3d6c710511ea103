import { z } from 'zod'
import { PermissionMode, Rule } from '@shared/permissions'
import { ModelConfig, Price, SpendingLimit } from '@shared/settings'
import { isMapping } from '../parse-json'
import { MAX_FILE_MB } from '../workspace/file-state'

export interface Config {
  /** The file's choice, or else its first model. */
  default_model?: string
  /** Has no prototype, so any name is safe to look up. */
  models: Record<string, ModelConfig>
  permissions: Permissions
  snapshots: SnapshotLimits
  hooks: Hooks
  web: WebConfig
  tasks: TaskConfig
  process: ProcessConfig
  spending_limit: SpendingLimit
  /** Whether lessons are learned and offered. */
  learning: boolean
  /** Whether a model is asked for each new session's title. */
  titles: boolean
  /** The program that opens a file, with its arguments. Only the user's own counts. */
  editor?: string
}

export type Permissions = z.infer<typeof Permissions>

const Rules = list(z.array(Rule)).default(() => [])

export const Permissions = z.object({
  mode: PermissionMode.default('ask'),
  allow: Rules,
  ask: Rules,
  deny: Rules,
  sandbox: z.enum(['auto', 'required', 'off']).default('auto'),
})

export type SnapshotLimits = z.infer<typeof SnapshotLimits>

const Positive = z.number().int().positive()

export const SnapshotLimits = z.object({
  max_file_mb: number(Positive.max(MAX_FILE_MB, `Expected ${MAX_FILE_MB} at most`)).default(100),
  max_total_mb: number(Positive).default(4096),
  max_files: number(Positive).default(100_000),
  /** Names, or paths from the workspace. */
  exclude: list(z.array(z.string())).default(() => []),
})

export type Hook = z.infer<typeof Hook>

export const Hook = z.object({
  command: z.string(),
  /** Tool names or rules, parted by `|`. Only for the two tool events. */
  match: z.string().optional(),
  /** Seconds. */
  timeout: number(Positive.max(600, 'Expected 600 at most')).default(30),
})

const HookList = list(
  z.array(z.preprocess((value) => (typeof value === 'string' ? { command: value } : value), section(Hook))),
).default(() => [])

export type Hooks = z.infer<typeof Hooks>

export const Hooks = z.object({
  session_start: HookList,
  user_message: HookList,
  before_tool: HookList,
  after_tool: HookList,
  turn_end: HookList,
})

export type WebConfig = z.infer<typeof WebConfig>

export const WebConfig = z.object({
  search: z.enum(['duckduckgo', 'searxng', 'brave']).default('duckduckgo'),
  /** SearXNG's address. For the others, it stands in for their own. */
  search_url: ModelConfig.shape.base_url,
  /** The variable that holds Brave's key. */
  search_key_env: z.string().default('BRAVE_API_KEY'),
})

export type TaskConfig = z.infer<typeof TaskConfig>

const Count = z.number().int().min(0, 'Expected 0 or more')

export const TaskConfig = z.object({
  parallel: number(Positive.max(32, 'Expected 32 at most')).default(3),
  /** For each attempt at a subtask, and for each sub-agent. */
  subtask_steps: number(Positive).default(50),
  max_steps: number(Positive).default(1000),
  max_tokens: number(Positive).default(20_000_000),
  max_minutes: number(Positive).default(240),
  retries: number(Count).default(2),
  replans: number(Count).default(2),
  /** A command that must pass after each subtask that changed a file. */
  check: z.string().optional(),
  /** Seconds. */
  check_timeout: number(Positive.max(600, 'Expected 600 at most')).default(600),
  voters: number(Positive.min(2, 'Expected 2 or more').max(9, 'Expected 9 at most')).default(3),
  proceed_above: share().default(0.8),
  abort_below: share().default(0.2),
})

export type ProcessConfig = z.infer<typeof ProcessConfig>

export const ProcessConfig = z.object({
  /** A name or a path. It applies where none is chosen. */
  default: z.string().trim().min(1, 'Expected a name, a path or off').optional(),
})

const Switch = flag(z.boolean({ error: 'Expected on or off' })).default(true)

export const TopLevel = z.object({
  default_model: z.string().optional(),
  // Each model is checked by itself, because a zod record drops the name __proto__.
  models: z.custom<Record<string, unknown>>(isMapping, 'Expected models by name, each indented').optional(),
  permissions: section(Permissions).prefault({}),
  snapshots: section(SnapshotLimits).prefault({}),
  hooks: section(Hooks).prefault({}),
  web: section(WebConfig).prefault({}),
  tasks: section(
    TaskConfig.refine(({ proceed_above, abort_below }) => abort_below <= proceed_above, {
      path: ['abort_below'],
      message: 'Expected no more than proceed_above',
    }),
  ).prefault({}),
  process: z
    .preprocess((value) => (typeof value === 'string' ? { default: value } : value), section(ProcessConfig))
    .prefault({}),
  spending_limit: section(
    z.object({
      per_turn: dollars(SpendingLimit.shape.per_turn).optional(),
      per_session: dollars(SpendingLimit.shape.per_session).optional(),
    }),
  ).prefault({}),
  learning: Switch,
  titles: Switch,
  editor: z.string({ error: 'Expected a command, such as code' }).optional(),
})

export const TopLevelInFile = section(TopLevel)

export const SWITCH = new Map<string, string>([
  ...['true', 'yes', 'on'].map((word) => [word, 'on'] as const),
  ...['false', 'no', 'off'].map((word) => [word, 'off'] as const),
])

export const ModelInFile = section(
  ModelConfig.extend({
    headers: section(ModelConfig.shape.headers).optional(),
    context_window: number(ModelConfig.shape.context_window).optional(),
    max_output_tokens: number(ModelConfig.shape.max_output_tokens).optional(),
    vision: flag(ModelConfig.shape.vision).optional(),
    tools: flag(ModelConfig.shape.tools).optional(),
    thinking: z.preprocess((value) => switchOf(value) ?? value, ModelConfig.shape.thinking).optional(),
    price: section(
      z.object({
        input: dollars(Price.shape.input),
        output: dollars(Price.shape.output),
        cache_read: dollars(Price.shape.cache_read).optional(),
        cache_write: dollars(Price.shape.cache_write).optional(),
      }),
    ).optional(),
    tier: number(ModelConfig.shape.tier).optional(),
    roles: list(ModelConfig.shape.roles).optional(),
  }),
)

export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || value === ''
}

/** A key left empty counts as left out. */
function section<Output>(schema: z.ZodType<Output>): z.ZodType<Output> {
  return z.preprocess((value) => {
    if (isBlank(value)) return {}
    if (!isMapping(value)) return value
    return Object.fromEntries(Object.entries(value).filter(([, entry]) => !isBlank(entry)))
  }, schema)
}

/** One item may stand for a list of one. */
function list<Output>(schema: z.ZodType<Output>): z.ZodType<Output> {
  return z.preprocess((value) => [value].flat().filter((item) => !isBlank(item)), schema)
}

/** The file's values are all read as text, so that a model named 3.10 keeps its zero. */
function number<Output>(schema: z.ZodType<Output>): z.ZodType<Output> {
  return z.preprocess(
    (value) =>
      typeof value === 'string' && /^-?\d[\d_]*$/.test(value) ? Number(value.replaceAll('_', '')) : value,
    schema,
  )
}

function share(): z.ZodType<number> {
  const error = 'Expected a number from 0 to 1, such as 0.8'
  return z.preprocess(
    (value) => (typeof value === 'string' && /^(\d*\.)?\d+$/.test(value) ? Number(value) : value),
    z.number({ error }).min(0, error).max(1, error),
  )
}

export function switchOf(value: unknown): string | undefined {
  return typeof value === 'string' ? SWITCH.get(value.toLowerCase()) : undefined
}

function flag<Output>(schema: z.ZodType<Output>): z.ZodType<Output> {
  return z.preprocess((value) => (switchOf(value) ? switchOf(value) === 'on' : value), schema)
}

function dollars<Output>(schema: z.ZodType<Output>): z.ZodType<Output> {
  return z.preprocess((value, context) => {
    if (typeof value !== 'string') return value
    if (/^\$?(\d+(\.\d*)?|\.\d+)(e-?\d+)?$/.test(value)) return Number(value.replace('$', ''))
    context.addIssue('Expected an amount in dollars, such as 2.50')
    return value
  }, schema)
}
