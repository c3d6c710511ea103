import { callsOf, type Reply, type ToolCall, type ToolResult } from '@shared/messages'
import { LoomError } from '../errors'
import { ToolRefusal } from '../models/tool-refusal'
import { Review } from '../tools/review'
import { type CallHost, runCall } from '../tools/run-call'
import { type CheckedCall, onlyReads, validateCall } from '../tools/validate-call'
import { gaugeOf } from './context/compact'
import type { KnownModel } from './context/gauge'
import { nextReply, type ReplyHost } from './context/next-reply'
import { Repeats } from './repeats'
import { resultBudget } from './result-budget'

const MAX_PARALLEL_CALLS = 16

export interface Loop extends ReplyHost {
  hostFor(checked: CheckedCall, maxResultChars: number): CallHost
  /** Waits out a pause, and throws where a limit allows no more steps. */
  beforeStep(): Promise<void>
  /** Before a request: takes on the process and the MCP servers as they are now. It may wait for a server. */
  equip(): Promise<void>
  /** Turns off the tools that the model's server has refused. */
  dropRefused(refusal: ToolRefusal, model: KnownModel): Promise<void>
  /** Takes on a switch of process. */
  rebind(): Promise<void>
  /** The step has handed in what was asked for, so the model need not be asked again. */
  isDone(): boolean
  /** Moves what the user typed meanwhile into the history. */
  takeInbox(): Promise<void>
  /** The model has no more to do. A message that this leaves in the inbox keeps the turn going. */
  beforeEnd(): Promise<void>
  /** Closes the turn to new messages, unless one is already waiting. */
  tryToEnd(): boolean
}

/** Build the request, stream the reply, run its calls, repeat. */
export async function runLoop(loop: Loop): Promise<'completed' | 'interrupted'> {
  const { transcript, signal } = loop
  const repeats = new Repeats()

  while (!signal.aborted) {
    await loop.beforeStep()
    await loop.equip()
    const model = await loop.model()
    await loop.takeInbox()
    const reply = await replyWithUsableTools(loop, model)
    await transcript.append(reply)

    const calls = callsOf(reply)
    const results =
      calls.length > 0 ? await runCalls(loop, calls, resultBudget(gaugeOf(loop, model), calls.length)) : []
    await loop.onContextUse(gaugeOf(loop, model).use)
    if (signal.aborted) break
    if (repeats.isStuck(calls, results) && loop.tryToEnd()) throw stuckError(repeats)
    if (calls.length > 0 && !loop.isDone()) continue
    await loop.beforeEnd()
    if (!signal.aborted && loop.tryToEnd()) return 'completed'
  }
  return 'interrupted'
}

/** Each refusal takes away a tool that was sent, so this ends. */
async function replyWithUsableTools(loop: Loop, model: KnownModel): Promise<Reply> {
  for (;;) {
    try {
      return await nextReply(loop, model)
    } catch (error) {
      if (!(error instanceof ToolRefusal)) throw error
      await loop.dropRefused(error, model)
    }
  }
}

/**
 * Neighbouring reads run side by side, and so do sub-agents. Any other call waits for those before it, and holds up
 * those after. Neighbouring edits keep that order too, but ask the user together.
 */
async function runCalls(loop: Loop, calls: ToolCall[], maxResultChars: number): Promise<ToolResult[]> {
  await loop.rebind()
  const tools = loop.tools()
  const batches: CheckedCall[][] = []
  for (const call of calls) {
    const checked = validateCall(call, tools)
    loop.emit({
      type: 'tool_call',
      id: call.id,
      name: checked.call.name,
      arguments: checked.given,
      title: checked.title,
    })
    const batch = batches.at(-1)
    if (batch && mayRunTogether([...batch, checked])) batch.push(checked)
    else batches.push([checked])
  }

  const hostFor = (checked: CheckedCall): CallHost => loop.hostFor(checked, maxResultChars)
  const review = new Review(batches.flat(), hostFor)
  const results: ToolResult[] = []
  for (const batch of batches) {
    // The process may be switched while an earlier call runs, or waits for approval.
    await loop.rebind()
    const running = batch.map(async (earlier) => {
      const checked = loop.tools() === tools ? earlier : validateCall(earlier.call, loop.tools())
      const { result, seen } = await runCall(checked, hostFor(checked), await review.verdictOn(checked))
      await loop.transcript.append(result, { seen })
      return result
    })
    // No call may still be running when a failed write ends the turn.
    await Promise.allSettled(running)
    results.push(...(await Promise.all(running)))
  }
  return results
}

function mayRunTogether(calls: CheckedCall[]): boolean {
  if (calls.length > MAX_PARALLEL_CALLS) return false
  return calls.every(onlyReads) || calls.every((checked) => 'tool' in checked && checked.tool.concurrent)
}

function stuckError({ reason }: Repeats): LoomError {
  const wayOut = 'Tell it what to do instead, or switch to another model.'
  return new LoomError('tool_failed', `${reason}, so Loom stopped the turn. ${wayOut}`)
}
