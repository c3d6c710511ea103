import type { Input } from '@shared/contract'
import type { RunnerStatus } from '@shared/runner'
import type { Source } from '@shared/setup'
import { create } from 'zustand'
import { messageOf } from '@shared/words'
import { call } from '../client/call'
import { loadSettings } from '../settings/store'

interface Look<Value> {
  pending: boolean
  /** The last answer. It stays while Loom looks again. */
  value?: Value
  error?: string
}

interface Findings {
  servers: Look<Source[]>
  keys: Look<Source[]>
  runner: Look<RunnerStatus>
}

export const useFindings = create<Findings>(() => ({
  servers: { pending: false },
  keys: { pending: false },
  runner: { pending: false },
}))

/** Each part shows as soon as it is known. */
export function lookAround(): void {
  void look('servers', async () => (await call('setup.detect', { only: 'servers' })).sources)
  void look('keys', async () => (await call('setup.detect', { only: 'keys' })).sources)
  void look('runner', () => call('runner.status', {}))
}

async function look<Part extends keyof Findings>(
  part: Part,
  find: () => Promise<Findings[Part]['value']>,
): Promise<void> {
  const { pending, value } = useFindings.getState()[part]
  if (pending) return
  useFindings.setState({ [part]: { pending: true, value } })
  try {
    useFindings.setState({ [part]: { pending: false, value: await find() } })
  } catch (error) {
    useFindings.setState({ [part]: { pending: false, error: messageOf(error) } })
  }
}

export async function chooseModel(choice: Input<'setup.use'>): Promise<string> {
  const { name } = await call('setup.use', choice)
  await loadSettings()
  return name
}
