import type { MessageBody } from '@shared/messages'
import type { ToolSpec } from '../models/model'
import type { Tool } from '../tools/tool'
import { specOf } from './tool-specs'

/** The definitions that go with a request. `seen` is the history as the model sees it. */
export function offeredTools(
  tools: readonly Tool[],
  _seen: readonly MessageBody[],
  _isCompacted: boolean,
): ToolSpec[] {
  return tools.map(specOf)
}
