import { z } from 'zod'

/** Where the child finds a tool, and the libraries of Loom's that it may need. */
export interface Site {
  file: string
  packageDir: string
  sucrase: string
  undici: string
}

export interface Call {
  /** As the tool had them when the call was allowed. */
  claims: string
  args: unknown
  workspace: string
}

/** Without `call`, it asks for the tool's definition. */
export interface Order extends Site {
  call?: Call
  maxChars: number
  watch: Watch
}

export interface Watch {
  loom: number
  /** A variable that the child and all that it starts have. */
  mark: string
  maxBytes: number
}

/** `text` is a call's result, or the definition as JSON. */
export const Answer = z.object({ ok: z.boolean(), text: z.string(), claims: z.string().optional() })
export type Answer = z.infer<typeof Answer>

/** Node's `require`, for the functions that are sent to the child as text, and so can import nothing. */
export interface Require {
  (name: 'node:child_process'): typeof import('node:child_process')
  (name: 'node:fs'): typeof import('node:fs')
  (name: 'node:module'): typeof import('node:module')
  (name: 'node:path'): typeof import('node:path')
  (name: 'node:url'): typeof import('node:url')
  (name: 'node:util'): typeof import('node:util')
  (name: 'node:vm'): typeof import('node:vm')
  (name: string): unknown
}
