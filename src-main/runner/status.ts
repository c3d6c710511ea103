import type { RunnerModel, RunnerStatus } from '@shared/runner'
import { sizeInWords } from '@shared/words'
import { arrivedBytes } from '../downloads/download'
import { GB, memoryBytes } from './memory'
import {
  bytesOf,
  isInstalled,
  neededPackages,
  RUNNER_VERSION,
  runnerFolder,
  whyUnsupported,
} from './packages'
import { parseSource } from './source'

/**
 * The smallest first. All are under Apache 2.0, and were trained on the form in which Loom takes calls as text.
 * A computer reports less memory than it was sold with, so the needs lie just under the usual sizes.
 */
const MODELS = [
  { label: 'Qwen3 1.7B', quality: 'Q8_0', bytes: 1_834_426_016, needs: 5 },
  { label: 'Qwen3 4B', quality: 'Q4_K_M', bytes: 2_497_280_256, needs: 7 },
  { label: 'Qwen3 8B', quality: 'Q4_K_M', bytes: 5_027_783_488, needs: 14 },
  { label: 'Qwen3 30B-A3B', quality: 'Q4_K_M', bytes: 18_556_685_824, needs: 30 },
]

export async function runnerStatus(home: string, memory = memoryBytes()): Promise<RunnerStatus> {
  const unsupported = whyUnsupported()
  if (unsupported) return { state: 'unsupported', detail: unsupported, memory_bytes: memory, models: [] }

  const best = MODELS.findLast(({ needs }) => needs * GB <= memory)
  const models = MODELS.map(async (model): Promise<RunnerModel> => {
    const { label, quality, bytes, needs } = model
    const name = label.replace(' ', '-')
    const source = `hf:Qwen/${name}-GGUF/${name}-${quality}.gguf`
    const downloaded_bytes = await arrivedBytes(parseSource(source, home).file)
    return { source, label, bytes, needs_bytes: needs * GB, recommended: model === best, downloaded_bytes }
  })
  const runner = `llama.cpp (node-llama-cpp ${RUNNER_VERSION})`
  const state = isInstalled(home) ? 'installed' : 'missing'
  const detail =
    state === 'installed'
      ? `${runner} is installed in ${runnerFolder(home)}.`
      : `The first use downloads ${runner}, ${sizeInWords(bytesOf(neededPackages()))}, from the npm registry.`
  return { state, detail, memory_bytes: memory, models: await Promise.all(models) }
}
