import type { MessageBody, ToolResult } from '@shared/messages'
import type { ToolSpec } from '../models/model'
import { isMcpName } from '../policy/rule-names'
import { namesLoadedBy } from '../tools/load-tools'
import { RECALL } from '../tools/recall/passages'
import type { Tool } from '../tools/tool'
import { hadWrongArguments } from '../tools/validate-call'
import { specOf } from './tool-specs'

/** OpenAI takes no more. Past this, the MCP tools that were loaded first lapse. */
const MAX_OFFERED = 128

/** Results that send the model to another tool. Many servers let it call only a tool that is declared. */
const POINTERS = [
  { from: 'shell_execute', words: ' shell_job ', to: 'shell_job' },
  { from: 'shell_execute', words: 'with git_command', to: 'git_command' },
  { from: 'shell_job', words: 'with git_command', to: 'git_command' },
  { from: 'read_file', words: 'use the spreadsheet tool', to: 'spreadsheet' },
  { from: 'write_file', words: 'Use the spreadsheet tool', to: 'spreadsheet' },
  { from: 'write_file', words: 'Use the document_write tool', to: 'document_write' },
  { from: 'spreadsheet', words: 'with query or calculator', to: 'calculator' },
]

/**
 * The definitions that go with a request: the everyday tools, then the others in the order that they were loaded.
 * `seen` is the history as the model sees it. Nothing else is kept, so what is loaded survives a restart, follows a
 * rewind, and lapses with a summary.
 */
export function offeredTools(
  tools: readonly Tool[],
  seen: readonly MessageBody[],
  isCompacted: boolean,
): ToolSpec[] {
  const loaded = new Set(isCompacted ? [RECALL] : [])
  for (const body of seen) if (body.role === 'tool') for (const name of loadedBy(body)) loaded.add(name)
  const added = [...loaded].flatMap((name) => tools.find((tool) => tool.name === name) ?? [])
  const offered = [...new Set([...tools.filter(({ everyday }) => everyday), ...added])].filter(
    ({ barred }) => !barred,
  )
  const oldest = offered.filter(({ mcp, everyday }) => mcp && !everyday)
  const dropped = new Set(oldest.slice(0, Math.max(0, offered.length - MAX_OFFERED)))
  return offered.filter((tool) => !dropped.has(tool)).map(specOf)
}

// Stored messages never change, so each result is searched once, not at every step.
const loads = new WeakMap<ToolResult, string[]>()

function loadedBy(result: ToolResult): string[] {
  const { name, text } = result
  const names = loads.get(result) ?? [
    ...namesLoadedBy(result),
    // A server judges the arguments itself, in words of its own.
    ...(hadWrongArguments(result) || (isMcpName(name) && result.outcome === 'error') ? [name] : []),
    ...POINTERS.filter(({ from, words }) => from === name && text.includes(words)).map(({ to }) => to),
  ]
  loads.set(result, names)
  return names
}
