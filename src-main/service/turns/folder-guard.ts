import type { CallHost } from '../../tools/run-call'
import type { HeldFolder } from '../../workspace/held-folder'

/** Fails a call whose workspace is lost: at its start, and again after each wait, such as for an approval. */
export function onlyIn(folder: HeldFolder, host: CallHost): CallHost {
  return {
    ...host,
    policy: () => folder.confirm().then(() => host.policy()),
    write: (writes) => folder.confirm().then(() => host.write(writes)),
    withoutUndo: (title, writes) => folder.confirm().then(() => host.withoutUndo(title, writes)),
    async watch(title, request) {
      const watching = await host.watch(title, request)
      await folder.confirm().catch(async (error: unknown) => {
        await watching.end()
        throw error
      })
      return watching
    },
  }
}
