import { stat } from 'node:fs/promises'
import { mentionOf } from '@shared/mentions'
import { resolvePath, unlessCode } from '../../workspace/paths'
import { Drafts } from '../composer/drafts'
import { readOutsideFile } from '../composer/outside-file'
import type { Engine } from '../engine'
import { existingFolder, workspaceFilter } from '../folders'
import type { Turns } from '../turns/turns'
import type { HandlersFor } from './handlers'

export function composerHandlers(engine: Engine, turns: Turns): HandlersFor<'drafts' | 'inbox' | 'composer'> {
  const { store } = engine
  const drafts = new Drafts(engine)
  return {
    'drafts.list': (query) => store.drafts.list(query),
    'drafts.save': async ({ order, ...change }) => ({ missing: await drafts.save(change, order) }),
    'inbox.edit': ({ session_id, id, text }) => turns.revise(session_id, id, text),
    'inbox.withdraw': ({ session_id, id }) => turns.revise(session_id, id),

    'composer.history': async ({ workspace, session_id }) => ({
      texts: await store.drafts.sentTexts((await workspaceFilter(workspace)) ?? workspace, session_id),
    }),

    async 'composer.locate'({ workspace, path }) {
      const { absolute, display, inside } = await resolvePath(await existingFolder(workspace), path)
      const is_folder = (await unlessCode(stat(absolute), ['ENOENT']))?.isDirectory() ?? false
      return { mention: inside ? mentionOf(is_folder ? `${display}/` : display) : null, is_folder }
    },

    'composer.read_file': ({ name, data }) => readOutsideFile(engine, name, Buffer.from(data, 'base64')),
  }
}
