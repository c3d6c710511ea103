import type { MessageBody } from '@shared/messages'
import type { ContextUse } from '@shared/sessions'
import type { ModelFacts } from '@shared/settings'
import type { Model, ToolSpec } from '../../models/model'
import { Correction, estimateEach, estimateFixed, estimateTokens, sum } from '../../models/tokens'
import type { Tool } from '../../tools/tool'
import { lastingNews } from '../briefing'
import { offeredTools } from '../toolbox'
import { type Shape, shapeOf, viewOf } from './view'

/** What stays free for the reply, and for the estimate's error: the least of these. */
const RESERVE = { ofWindow: 0.2, ofFree: 0.35, most: 32_000 }

/** A model, with its name in the config and what is known of it. */
export interface KnownModel {
  name: string
  model: Model
  facts: ModelFacts
}

export interface Subject {
  system: string
  tools: readonly Tool[]
  history: readonly MessageBody[]
  news: readonly MessageBody[]
}

/** The next request and its size. Sizes are estimates, but for those in `use`, which are the model's own tokens. */
export interface Gauge {
  shape: Shape
  view: MessageBody[]
  tools: ToolSpec[]
  /** The system text and the tools. */
  fixed: number
  /** What outlives any summary, such as changed instructions. */
  lasting: number
  total: number
  /** What the rest may take before it is compacted. Infinite where the window is unknown. */
  room: number
  use: ContextUse
  isFull: boolean
}

export function gauge(
  { system, tools, history, news }: Subject,
  { name, facts }: KnownModel,
  shape = shapeOf(history),
): Gauge {
  const view = viewOf(history, shape)
  const offered = offeredTools(tools, view, shape.folded > 0 || shape.clipped !== undefined)
  const fixed = estimateFixed(system, offered)
  const total = fixed + sum(estimateEach(view, facts.vision))
  const lasting = estimateTokens(lastingNews(news).join(''))
  const correction = new Correction(history, name)
  const used = correction.apply(total)
  const window = facts.context_window ?? Infinity
  const free = Math.max(0, window - correction.apply(fixed + lasting))
  const reserve = Math.min(window * RESERVE.ofWindow, free * RESERVE.ofFree, RESERVE.most)
  return {
    shape,
    view,
    tools: offered,
    fixed,
    lasting,
    total,
    room: (free - reserve) / Math.max(1, correction.ratio),
    use: { used, window: facts.context_window ?? null },
    isFull: used > window - reserve,
  }
}
