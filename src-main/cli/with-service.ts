import { join } from 'node:path'
import { openService, type Service, type ServiceOptions } from '../service/service'
import { keepAwake } from './tasks/keep-awake'

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** For a command that runs no turn, and so has nothing to ask. */
export const NOBODY: ServiceOptions = { interactive: false }

/** `interrupted` is aborted by the first signal, so that the command can end cleanly. A second one kills. */
export async function withService<Result>(
  options: ServiceOptions,
  command: (service: Service, interrupted: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController()
  const interrupt = (): void => controller.abort()
  for (const signal of ENDING_SIGNALS) process.once(signal, interrupt)
  const service = await openService({
    ...options,
    scanWorker: join(import.meta.dirname, 'scan-worker.js'),
    toolWorker: join(import.meta.dirname, 'tool-worker.js'),
  })
  const letSleep = keepAwake(service)
  try {
    return await command(service, controller.signal)
  } finally {
    await service.close().finally(letSleep)
    for (const signal of ENDING_SIGNALS) process.off(signal, interrupt)
  }
}

/** For a call that closing the service ends, such as the loading of a tool that hangs. Undefined after Ctrl+C. */
export function unlessInterrupted<Result>(
  call: Promise<Result>,
  interrupted: AbortSignal,
): Promise<Result | undefined> {
  return Promise.race([call, whenAborted(interrupted).then(() => undefined)])
}

export function whenAborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve()
    signal.addEventListener('abort', () => resolve(), { once: true })
  })
}
