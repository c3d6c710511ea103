import { readdir } from 'node:fs/promises'
import { basename } from 'node:path'
import { NO_USAGE } from '@shared/messages'
import { LoomError, messageOf } from '../../errors'
import { contextFor } from '../../runner/memory'
import type { ChatRequest, Progress } from '../../runner/protocol'
import type { Runner } from '../../runner/runner'
import { modelsFolder } from '../../runner/source'
import { slashed, unlessCode } from '../../workspace/paths'
import { memoryAdvice } from '../advice'
import type { Draft } from '../draft'
import { wordsOf } from '../history'
import type { Connection } from '../model'
import { overflowError } from '../model-error'
import type { Driver, Prompt } from '../provider'
import { findModelFile, type ModelFile } from './model-file'

// The system ends a process that takes too much memory by SIGKILL.
const NO_MEMORY = /memory|V?RAM\b|alloc|SIGKILL|create context/

function runnerOf({ runner }: Connection): Runner {
  if (!runner) throw new LoomError('internal', 'This connection has no runner.')
  return runner
}

/** Those that Loom has downloaded. */
export async function listModels(connection: Connection): Promise<string[]> {
  const folder = modelsFolder(runnerOf(connection).home)
  const paths = (await unlessCode(readdir(folder, { recursive: true }), ['ENOENT'])) ?? []
  return paths.filter((path) => /\.gguf$/i.test(path)).map((path) => `hf:${slashed(path)}`)
}

export function createDriver(connection: Connection): Driver {
  const runner = runnerOf(connection)
  let known: ModelFile | undefined
  async function find(): Promise<ModelFile & { size: number }> {
    known = await findModelFile(connection, runner.home, known)
    return { ...known, size: contextFor(known, connection.config.context_window) }
  }

  return {
    async describe() {
      const { size, thinks } = await find()
      // The library's own function calling makes the model fill in every optional argument.
      return {
        context_window: size,
        vision: false,
        tools: false,
        thinking: thinks,
        price: { input: 0, output: 0 },
      }
    },

    async send(prompt, draft, { signal }) {
      const { file, modified, size, context } = await find()
      const onProgress = (progress: Progress): void => record(progress, draft)
      const { stop, input } = await runner
        .reply({ file, modified, context: size }, toRequest(prompt, connection), { signal, onProgress })
        .catch((error: unknown) => {
          signal.throwIfAborted()
          throw runnerError(error, file, connection)
        })
      if (stop === 'overflow') {
        const detail = `it has ${input} tokens before the reply, and there are ${size}`
        throw overflowError(connection, detail, { isModelsLimit: size === context })
      }
      draft.stop = stop
    },

    adapt: () => false,
  }
}

/** Earlier thinking stays out, as the templates of thinking models leave it out. */
function toRequest({ system, entries, thinking }: Prompt, { config }: Connection): ChatRequest {
  const messages = entries.map((entry): ChatRequest['messages'][number] =>
    entry.role === 'assistant'
      ? { role: 'assistant', text: wordsOf(entry, 'text') }
      : { role: 'user', text: entry.text },
  )
  return { system, messages, thinking, maxTokens: config.max_output_tokens }
}

function record(progress: Progress, draft: Draft): void {
  if (progress.type === 'read') {
    draft.usage = { ...NO_USAGE, input_tokens: progress.input, cache_read_tokens: progress.cached }
  } else if (progress.type === 'activity') {
    draft.activity(progress.text)
  } else {
    draft.usage = { ...draft.usage, output_tokens: draft.usage.output_tokens + progress.tokens }
    // Blank lines stand around a thought, also an empty one.
    const opensPart = draft.parts.at(-1)?.type !== progress.type
    draft.write(progress.type, opensPart ? progress.text.replace(/^\n+/, '') : progress.text)
  }
}

/** Not retried: the same request would most likely fail again, after minutes. */
function runnerError(cause: unknown, file: string, connection: Connection): LoomError {
  const why = messageOf(cause)
  const way = NO_MEMORY.test(why)
    ? `It may lack memory. Close other programs, and try again. ${memoryAdvice(connection)}`
    : 'Try again. If it fails again, the file is damaged or of a kind that the runner does not know: choose another model.'
  return new LoomError('bad_request', `The built-in runner failed on ${basename(file)} (${why}). ${way}`, {
    cause,
  })
}
