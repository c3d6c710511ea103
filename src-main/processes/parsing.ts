import { join } from 'node:path'
import type { BundledTool } from '@shared/processes'
import { oneAtATime } from '../one-at-a-time'
import { workerChannel } from '../worker-channel'
import { faultsInUse } from './authoring/faults'
import { type ParsedProcess, parseProcess } from './format/parse'

/** Up to here, parsing takes less time than starting a thread. Dense YAML at the size limit takes a second. */
const MAX_IN_LINE = 32_000
/** Only a build has the thread's file. */
const IS_BUILT = import.meta.url.endsWith('.js')

export interface ParseRequest {
  text: string
  file: string
  /** Its package's. With them, it is checked as well as loaded. */
  tools?: BundledTool[]
}

export function parseHere({ text, file, tools }: ParseRequest): ParsedProcess {
  return parseProcess(text, file, tools && ((draft) => faultsInUse(draft, tools)))
}

/** A long text is parsed in a thread, so that the window and the server go on answering. */
export async function parseAside(request: ParseRequest): Promise<ParsedProcess> {
  if (request.text.length <= MAX_IN_LINE || !IS_BUILT) return parseHere(request)
  const file = join(import.meta.dirname, 'process-worker.js')
  return oneAtATime(file, async () => {
    const channel = workerChannel<ParseRequest>(file, '', 'reader of processes')
    try {
      return (await channel.send(request)) as ParsedProcess
    } finally {
      await channel.dispose()
    }
  })
}
