import type { UndoResult } from '@shared/changes'
import type { ParsedInput } from '@shared/contract'
import type { Direction } from '../../changelog/select'
import { LoomError } from '../../errors'
import { shellExecuteTool } from '../../tools/shell-execute'
import type { Engine } from '../engine'
import { existingFolder } from '../folders'
import type { Turns } from '../turns'
import type { HandlersFor } from './handlers'

export function changeHandlers({ store, changelog, hub }: Engine, turns: Turns): HandlersFor<'changes'> {
  async function reverse(direction: Direction, request: ParsedInput<'changes.undo'>): Promise<UndoResult> {
    const session = await store.sessions.get(request.session_id)
    const { change, turn } = request
    if (turn !== undefined && (turn < 1 || turn > session.turns)) {
      throw new LoomError('not_found', `This session has no turn ${turn}. Its last is ${session.turns}.`)
    }
    await existingFolder(session.workspace)
    await turns.recover()

    const result = await changelog.reverse(session, direction, request)
    if (result.status === 'done') {
      hub.emit(session.id, { type: 'changes' })
      await turns.tidy(session.id)
    }
    const wide = direction === 'undo' && change === undefined
    const commands = wide ? await store.calls.count(session.id, shellExecuteTool.name, turn) : 0
    if (commands > 0) {
      const ran = commands === 1 ? 'A command also ran. What it' : `${commands} commands also ran. What they`
      result.not_covered.push(`${ran} changed is not recorded, and stays as it is.`)
    }
    return result
  }

  return {
    async 'changes.list'({ session_id: id, ...query }) {
      await store.sessions.get(id)
      return changelog.list(id, query)
    },
    'changes.view': ({ session_id, id }) => changelog.view(session_id, id),
    'changes.undo': (request) => reverse('undo', request),
    'changes.redo': (request) => reverse('redo', request),
  }
}
