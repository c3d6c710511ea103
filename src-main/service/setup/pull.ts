import { createInterface } from 'node:readline'
import { Readable } from 'node:stream'
import { z } from 'zod'
import type { DownloadProgress } from '@shared/downloads'
import { causesOf, LoomError, messageOf } from '../../errors'
import { baseUrl } from '../../models/endpoint'
import { ServerFault } from '../../models/fault'
import type { Connection } from '../../models/model'
import { textOf } from '../../models/reply-body'
import { request } from '../../models/transport'

const Line = z.object({
  error: z.string().optional(),
  status: z.string().default(''),
  digest: z.string().optional(),
  total: z.number().default(0),
  completed: z.number().default(0),
})

const STEPS: [RegExp, string][] = [
  [/^pulling manifest/, 'Looking it up'],
  [/^(pulling|downloading)/, 'Downloading'],
  [/^verifying/, 'Checking the files'],
]

const FIXES: [RegExp, string][] = [
  [/file does not exist|not found|invalid model name/i, 'Check the name at https://ollama.com/library.'],
  [/newer version of ollama/i, 'Update Ollama, then try again.'],
  [/no space left|not enough space/i, 'Free some disk space, then try again.'],
]

/** Ollama keeps what has arrived, so asking again resumes. */
export async function pullModel(
  connection: Connection,
  model: string,
  report: (progress: DownloadProgress) => void,
  signal: AbortSignal,
): Promise<void> {
  const layers = new Map<string, z.infer<typeof Line>>()
  const sum = (field: 'total' | 'completed'): number =>
    [...layers.values()].reduce((bytes, layer) => bytes + layer[field], 0)
  try {
    const response = await request(connection, '/api/pull', { signal }, { model })
    const input = Readable.from(response.body ? textOf(response.body.getReader()) : [])
    for await (const text of createInterface({ input })) {
      if (text.trim() === '') continue
      const line = Line.parse(JSON.parse(text))
      if (line.error) throw new ServerFault(line.error, {})
      if (line.status === 'success') return
      if (line.digest) layers.set(line.digest, line)
      const step = STEPS.find(([status]) => status.test(line.status))?.[1] ?? 'Finishing'
      report({ step, done_bytes: sum('completed'), total_bytes: sum('total') || null })
    }
    throw new Error('its answer ended early')
  } catch (error) {
    throw new LoomError('download_failed', explain(error, model, connection), { cause: error })
  }
}

function explain(error: unknown, model: string, { config }: Connection): string {
  if (!(error instanceof ServerFault)) {
    const reason = messageOf(causesOf(error).at(-1))
    return `No answer from Ollama at ${baseUrl(config)} (${reason}). Start it, then try again. What has arrived is kept.`
  }
  const fix =
    FIXES.find(([sign]) => sign.test(error.message))?.[1] ??
    'Check the network, then try again. What has arrived is kept.'
  return `Ollama could not download ${model} (${error.message.replace(/\s+/g, ' ').trim()}). ${fix}`
}
