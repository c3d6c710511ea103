import { HIDDEN_KEY } from '../known-keys'
import { decide, isOffLimits, type Policy } from '../policy/decide'
import type { Request } from '../policy/request'
import type { FileState, FileWrite } from '../workspace/file-state'
import type { Proposal } from './authorize'
import { refusal } from './refusal'
import type { Action, ToolContext } from './tool'
import type { ValidCall } from './validate-call'

/** Works out what a call would do. `named` is what its arguments name. */
export async function propose(
  checked: ValidCall,
  policy: Policy,
  named: Request,
  given: Omit<ToolContext, 'isOffLimits'>,
): Promise<Proposal> {
  const context: ToolContext = {
    ...given,
    isOffLimits: (path, root) => isOffLimits(policy, checked.tool.name, path, root),
  }
  const decision = decide(policy, named)
  const proposed = await prepare(checked, context, decision.verdict === 'ask' && decision.guarded)
  const paths = [...named.paths, ...(proposed.writes ?? []).map(({ path }) => path)]
  return { callId: checked.call.id, title: checked.title, request: { ...named, paths }, proposed }
}

/** An error may quote the file, so for a guarded path the model hears it only after the user's approval. */
async function prepare({ tool, args }: ValidCall, context: ToolContext, guarded: boolean): Promise<Action> {
  try {
    const action = await tool.prepare(args, context)
    requireNoHiddenKey(action.writes ?? [])
    return action
  } catch (error) {
    if (!guarded) throw error
    return { writes: [], run: () => Promise.reject(error) }
  }
}

/** The model never saw the key, and would write the words that stand for it in its place. */
function requireNoHiddenKey(writes: FileWrite[]): void {
  const holds = (state: FileState): boolean => state.type === 'file' && state.bytes.includes(HIDDEN_KEY)
  if (!writes.some(({ after }) => holds(after)) || writes.some(({ before }) => holds(before))) return
  const wayOut = 'Edit around that text, or ask the user to put the key there.'
  throw refusal(`"${HIDDEN_KEY}" stands for a key that you are not shown. ${wayOut}`)
}
