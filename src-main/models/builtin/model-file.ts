import { stat } from 'node:fs/promises'
import { hasCode, LoomError } from '../../errors'
import { pasteable } from '../../pasteable'
import { type Header, readHeader } from '../../runner/gguf'
import { isInstalled, whyUnsupported } from '../../runner/packages'
import { parseSource } from '../../runner/source'
import { unlessCode } from '../../workspace/paths'
import { settingAndPlace } from '../advice'
import type { Connection } from '../model'

export type ModelFile = Header & { file: string }

/** The model's file, if both it and the runner are here. `known` is given back while the file is the same. */
export async function findModelFile(
  connection: Connection,
  home: string,
  known: ModelFile | undefined,
): Promise<ModelFile> {
  const unsupported = whyUnsupported()
  if (unsupported) throw new LoomError('unreachable', unsupported)
  try {
    const { id, file, hub } = parseSource(connection.config.model, home)
    const wayOut = `Run "loom models add ${pasteable(id, 'SOURCE')}", or add it in Settings.`
    const found = await unlessCode(stat(file), ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM'])
    if (hub && !found) throw new LoomError('unknown_model', `${id} is not downloaded yet. ${wayOut}`)
    const isSame = known && known.modified === found?.mtimeMs && known.bytes === found.size
    const model = isSame ? known : { ...(await readHeader(file)), file }
    if (isInstalled(home)) return model
    throw new LoomError('unreachable', `Loom has not downloaded its runner yet, which ${id} needs. ${wayOut}`)
  } catch (cause) {
    if (!hasCode(cause, 'invalid_input')) throw cause
    const way = `Change ${settingAndPlace(connection, 'model')}, or run "loom models add SOURCE".`
    throw new LoomError('unknown_model', `${cause.message} ${way}`, { cause })
  }
}
