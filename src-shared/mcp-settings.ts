import { z } from 'zod'
import { McpServerName, type McpState } from './mcp'
import { Empty, MaybeInWorkspace, operation, Path } from './operation'

export const MAX_TIMEOUT_SECONDS = 86_400

export const STATE_WORDS: Record<McpState, string> = {
  off: 'Off',
  untrusted: 'Not trusted',
  idle: 'Not started',
  starting: 'Starting',
  ready: 'Ready',
  needs_login: 'Needs sign-in',
  failed: 'Failed',
}

const Text = z.string().max(32_768)

const Form = z.object({
  name: McpServerName,
  /** `http` falls back on the older `sse`. */
  type: z.enum(['stdio', 'http', 'sse']),
  /** The command line or the address. A secret in it is masked, and a mask that is sent back keeps the secret. */
  target: Text,
  cwd: Path.optional(),
  /** Seconds. */
  timeout: z.number().positive().max(MAX_TIMEOUT_SECONDS).optional(),
})

/** One of the user's servers. Of its variables or headers it has only the names, since the values may be keys. */
export const McpSettings = Form.extend({ variables: z.array(z.string()) })
export type McpSettings = z.infer<typeof McpSettings>

export const McpImport = z.object({
  items: z.array(
    z.object({
      name: z.string(),
      type: Form.shape.type.optional(),
      target: z.string(),
      variables: z.array(z.string()),
      /** Whether the user had a server of that name. */
      exists: z.boolean(),
      /** Why it cannot be added. */
      problem: z.string().optional(),
    }),
  ),
  /** What has no effect in Loom. */
  warnings: z.array(z.string()),
})
export type McpImport = z.infer<typeof McpImport>

/** Adding, changing, switching and removing MCP servers. */
export const mcpSettingsOperations = {
  /** The user's servers that can be read, and the warnings about theirs and a trusted workspace's. */
  'mcp_settings.get': operation(
    'GET /mcp-settings',
    MaybeInWorkspace,
    z.object({ items: z.array(McpSettings), warnings: z.array(z.string()) }),
  ),
  'mcp_settings.save': operation(
    'PUT /mcp-servers/:name',
    Form.extend({
      /** Its variables, or for an address its headers. One with no `value` keeps what is saved. */
      variables: z
        .array(z.object({ name: z.string().trim().min(1).max(200), value: Text.optional() }))
        .max(200)
        .default([]),
      /** Without it, a name that is taken is refused. */
      replace: z.boolean().default(false),
    }),
    Empty,
  ),
  /** Adds the servers in another program's JSON: all of them, or none. */
  'mcp_settings.import': operation(
    'POST /mcp-settings/import',
    z.object({
      text: z.string().max(262_144, 'Expected 256 KB at most. Paste only the servers'),
      /** For a text with one server. */
      name: McpServerName.optional(),
      /** Only these of its servers. */
      only: z.array(z.string()).optional(),
      /** Without it, a name that is taken is refused. */
      replace: z.boolean().default(false),
      dry_run: z.boolean().default(false),
    }),
    McpImport,
  ),
  /** Takes the name as it is written, since that may be the very fault of a server. */
  'mcp_settings.remove': operation('DELETE /mcp-servers/:name', z.object({ name: Text }), Empty),
  /** Switches the server, or else these of its `tools`, by the server's own names for them. */
  'mcp_settings.switch': operation(
    'PATCH /mcp-servers/:name',
    z.object({
      name: McpServerName,
      workspace: Path.optional(),
      enabled: z.boolean(),
      tools: z.array(z.string().min(1).max(1000)).min(1).max(5000).optional(),
    }),
    Empty,
  ),
}
