import { z } from 'zod'
import { Empty, InSession, MaybeInWorkspace, operation, Path } from './operation'

export const MAX_TERMINALS = 20
export const MAX_WRITE_CHARS = 1_000_000
export const PASTE_TOO_LONG =
  'A terminal takes 1,000,000 characters at once. Save the text as a file instead.'

const Size = z.object({
  cols: z.number().int().min(2).max(2000),
  rows: z.number().int().min(1).max(1000),
})
export type TerminalSize = z.infer<typeof Size>

const InTerminal = z.object({ id: z.string().min(1) })

/** One of the user's own shells. It is not stored, and ends with the Loom that started it. */
export const TerminalInfo = Size.extend({
  id: z.string(),
  workspace: z.string(),
  /** Such as "zsh". */
  shell: z.string(),
  state: z.enum(['running', 'exited']),
  /** Null while it runs, and where a signal ended it. */
  exit_code: z.number().nullable(),
  /** The offset at which its output ends, in UTF-16 units. */
  written: z.number(),
})
export type TerminalInfo = z.infer<typeof TerminalInfo>

export const TerminalOutput = TerminalInfo.extend({
  /** The offset of `data`. It is past `after` where older output is no longer held. */
  from: z.number(),
  data: z.string(),
  /** Where output was skipped: the sequences that set the modes which it left on. */
  modes: z.string(),
})
export type TerminalOutput = z.infer<typeof TerminalOutput>

/** `end` is Ctrl+D, and `interrupt` Ctrl+C. */
export const InputKey = z.enum(['end', 'interrupt'])
export type InputKey = z.infer<typeof InputKey>

export const terminalOperations = {
  /** Oldest first. */
  'terminals.list': operation('GET /terminals', MaybeInWorkspace, z.object({ items: z.array(TerminalInfo) })),
  'terminals.open': operation('POST /terminals', Size.extend({ workspace: Path }), TerminalInfo),
  /** Those in which the shell has started a program that still runs. */
  'terminals.busy': operation(
    'GET /terminals/busy',
    Empty,
    z.object({ items: z.array(z.object({ id: z.string(), workspace: z.string(), command: z.string() })) }),
  ),
  /**
   * Answers once one of them has output past its `after`, has exited or is gone, or the same `reader` reads again.
   * A program that prints faster than its reader reads is held back.
   */
  'terminals.read': operation(
    'POST /terminals/read',
    z.object({
      reader: z.string().min(1).max(100),
      terminals: z.array(InTerminal.extend({ after: z.number().int().min(0) })).max(MAX_TERMINALS),
    }),
    z.object({ items: z.array(TerminalOutput), gone: z.array(z.string()) }),
  ),
  'terminals.write': operation(
    'POST /terminals/:id/write',
    InTerminal.extend({ data: z.string().max(MAX_WRITE_CHARS, PASTE_TOO_LONG) }),
    Empty,
  ),
  'terminals.resize': operation('POST /terminals/:id/resize', InTerminal.extend(Size.shape), Empty),
  /** Starts a new shell in one that has exited. */
  'terminals.restart': operation('POST /terminals/:id/restart', InTerminal, TerminalInfo),
  /** Answers once its processes have ended. */
  'terminals.close': operation('DELETE /terminals/:id', InTerminal, Empty),

  /** Types a line, or presses a key, in a running command. `id` is that of its call, or of its job. */
  'input.send': operation(
    'POST /sessions/:session_id/input',
    InSession.extend({
      id: z.string().min(1),
      line: z.string().max(10_000, 'The line is too long for a terminal.').optional(),
      /** Keeps the line out of the command's output. It is implied where the command has turned echo off. */
      hidden: z.boolean().default(false),
      key: InputKey.optional(),
    }).refine(({ line, key }) => (line === undefined) !== (key === undefined), 'Give a line or a key.'),
    Empty,
  ),
}
