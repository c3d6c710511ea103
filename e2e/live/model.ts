import { existsSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { TestProject } from 'vitest/node'
import { cached } from '../../scripts/lib/cache.mjs'
import { Failure, say } from '../../scripts/lib/report.mjs'
import { runOrFail } from '../../scripts/lib/run.mjs'
import { download } from '../../src-main/downloads/download'
import { createFetch } from '../../src-main/network/fetch'
import { findOnHub, openHub } from '../../src-main/runner/hub'
import { requireProgram, startOllama } from './programs'

declare module 'vitest' {
  interface ProvidedContext {
    gguf: string
  }
}

const DEFAULT_MODEL = 'HuggingFaceTB/SmolLM2-1.7B-Instruct'
const FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors']

/** Runs once, before the tests. */
export default async function provideModel(project: TestProject): Promise<void> {
  const wanted = process.env.LOOM_LIVE_MODEL || DEFAULT_MODEL
  const file = resolve(process.env.INIT_CWD ?? '.', wanted)
  if (/\.gguf$/i.test(wanted) ? !existsSync(file) : !/^\w[\w.-]*\/[\w.-]+$/.test(wanted)) {
    throw new Failure(`LOOM_LIVE_MODEL is neither a GGUF file nor an owner/name on Hugging Face: ${wanted}`)
  }
  const name = `${wanted.replace('/', '--')}-Q4_K_M.gguf`
  project.provide(
    'gguf',
    /\.gguf$/i.test(wanted) ? file : await cached(name, (scratch) => prepare(wanted, scratch)),
  )
}

async function prepare(repo: string, scratch: string): Promise<string> {
  requireProgram('ollama')
  requireProgram('llama-quantize')
  say(`Fetching ${repo} and converting it to GGUF, once…`)
  const weights = join(scratch, 'weights')
  await fetchWeights(repo, weights)

  const ollama = await startOllama(scratch)
  const converted = await ollama.create('converted', weights).finally(ollama.stop)
  // Ollama does not know SmolLM2's way to split words, and its default one cuts JSON into the wrong tokens.
  const isSmol = readFileSync(join(weights, 'tokenizer.json'), 'utf8').includes('"individual_digits"')
  const splitting = isSmol ? ['--override-kv', 'tokenizer.ggml.pre=str:smollm'] : []
  const gguf = join(scratch, 'model.gguf')
  await runOrFail('llama-quantize failed.', ['llama-quantize', ...splitting, converted, gguf, 'Q4_K_M'], {
    capture: true,
  })
  return gguf
}

async function fetchWeights(repo: string, folder: string): Promise<void> {
  const network = createFetch({})
  const { signal } = new AbortController()
  try {
    for (const path of FILES) {
      const remote = await findOnHub(
        openHub(process.env, network.fetch),
        { repo, revision: 'main', path },
        signal,
      )
      await download(remote, join(folder, path), () => undefined, signal)
    }
  } finally {
    await network.close()
  }
}
