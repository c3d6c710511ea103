import type { MessageBody, ToolResult } from '@shared/messages'

export interface Call {
  name: string
  arguments: Record<string, string>
}

/** One reply of the script. */
export interface Move {
  text: string
  calls?: Call[]
}

/** All that the script knows: what real tools have answered since the user last spoke. */
export interface Scene {
  /** The stage's edit or command. */
  action: ToolResult | undefined
  /** What the latest reply's calls found, in their order. Empty once news, such as an undo, has made that stale. */
  seen: ToolResult[]
}

const ACTIONS = ['edit_file', 'shell_execute']

export function sceneOf(messages: readonly MessageBody[]): Scene {
  const results = messages.filter((message) => message.role === 'tool')
  const action = results.find(({ name }) => ACTIONS.includes(name))
  const last = messages.findLastIndex(({ role }) => role === 'assistant')
  const reply = messages[last]
  const hasNews = messages.slice(last).some((message) => message.role === 'notice' && message.for_model)
  if (reply?.role !== 'assistant' || hasNews) return { action, seen: [] }
  const seen = reply.parts.flatMap((part) =>
    part.type === 'tool_call' ? results.filter(({ call_id }) => call_id === part.id) : [],
  )
  return { action, seen }
}

export function shows(result: ToolResult | undefined, words: string): boolean {
  return result?.outcome === 'ok' && result.text.includes(words)
}
