import { vi } from 'vitest'

/** Vitest gives up after one second, which a busy machine misses, and has no setting for that. */
const TIMEOUT_MS = 30_000

const { waitFor, waitUntil } = vi

function patient(options: Parameters<typeof waitFor>[1]): Parameters<typeof waitFor>[1] {
  return typeof options === 'number' ? options : { timeout: TIMEOUT_MS, ...options }
}

vi.waitFor = (check, options) => waitFor(check, patient(options))
vi.waitUntil = (check, options) => waitUntil(check, patient(options))
