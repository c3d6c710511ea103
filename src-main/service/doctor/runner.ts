import type { Diagnosis } from '@shared/doctor'
import type { Config } from '../../config/config'
import { messageOf } from '../../errors'
import { ModelProcess } from '../../runner/model-process'
import { runnerFolder } from '../../runner/packages'
import { runnerStatus } from '../../runner/status'
import { failed, inTime, ok, warning } from './diagnosis'

const LIMIT_S = 30

/** Starts llama.cpp, with no model. Nobody needs the runner until a model names it. */
export async function checkRunner(home: string, { models }: Config, signal: AbortSignal): Promise<Diagnosis> {
  const isNeeded = Object.values(models).some(({ provider }) => provider === 'builtin')
  const { state, detail } = await runnerStatus(home)
  if (state !== 'installed' && !isNeeded) return ok(`No model needs the built-in runner. ${detail}`)
  if (state === 'unsupported') return failed(detail)
  if (state === 'missing')
    return failed(`It is not installed. Run "loom models add" with your model. ${detail}`)

  const folder = runnerFolder(home)
  const runner = new ModelProcess(folder)
  try {
    await inTime(LIMIT_S, runner.start(false, signal), `no answer in ${LIMIT_S} seconds`)
    return ok(`${detail} It starts.`)
  } catch (error) {
    const fix = `Delete ${folder}, and run "loom models add" with your model to fetch it again.`
    return (isNeeded ? failed : warning)(`llama.cpp does not start (${messageOf(error)}). ${fix}`)
  } finally {
    await runner.end()
  }
}
