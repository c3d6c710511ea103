import { LoomError } from '../../errors'
import { approvePrompt } from '../approve-prompt'
import type { Engine } from '../engine'
import { existingFolder, workspaceFilter } from '../folders'
import type { Tasks } from '../tasks/tasks'
import { exportTask, viewOf } from '../tasks/view'
import type { Turns } from '../turns/turns'
import type { HandlersFor } from './handlers'

export function taskHandlers(engine: Engine, turns: Turns, tasks: Tasks): HandlersFor<'tasks'> {
  const { store, hub } = engine
  return {
    'tasks.list': async ({ workspace, ...query }) =>
      store.tasks.list(query, await workspaceFilter(workspace)),
    async 'tasks.create'(request) {
      await store.workspaces.touch(await existingFolder(request.workspace))
      return store.tasks.get((await tasks.create(request)).id)
    },
    async 'tasks.get'({ task_id: id }) {
      await turns.recover()
      return viewOf(engine, id)
    },
    'tasks.log': ({ task_id: id, ...query }) => store.tasks.log(id, query),
    async 'tasks.memory'({ task_id: id, ...query }) {
      await store.tasks.get(id)
      return store.memories.list(id, query)
    },
    'tasks.export': async ({ task_id: id }) => ({ yaml: await exportTask(engine, id) }),
    'tasks.run_plan': ({ task_id: id, subtasks }) => tasks.runPlan(id, subtasks).then(() => ({})),
    'tasks.steer': ({ task_id: id, message }) => tasks.steer(id, message).then(() => ({})),
    'tasks.pause': ({ task_id: id }) => tasks.pause(id).then(() => ({})),
    'tasks.resume': ({ task_id: id, ...choices }) => tasks.resume(id, choices).then(() => ({})),
    'tasks.cancel': ({ task_id: id }) => tasks.cancel(id).then(() => ({})),

    async 'tasks.approve'({ task_id, id, ...answer }) {
      if ((await store.tasks.get(task_id)).elsewhere)
        throw new LoomError('busy', 'Another Loom runs this task. Answer it there.')
      approvePrompt(hub, turns, task_id, id, answer)
      return {}
    },
  }
}
