import type { Diagnosis } from '@shared/doctor'
import { messageOf } from '../../errors'
import { cutLine, flatten } from '../../workspace/lines'

export const ok = (detail: string): Diagnosis => ({ status: 'ok', detail })
export const warning = (detail: string): Diagnosis => ({ status: 'warning', detail })
export const failed = (cause: unknown): Diagnosis => ({ status: 'failed', detail: messageOf(cause) })

/** What a program or a server said, as one short line. */
export const brief = (said: unknown): string => cutLine(flatten(messageOf(said)), 200)

/** The worst status, with every detail. */
export function together(parts: Diagnosis[]): Diagnosis {
  const status = (['failed', 'warning'] as const).find((bad) => parts.some((part) => part.status === bad))
  return { status: status ?? 'ok', detail: parts.map(({ detail }) => detail).join('\n') }
}

/** For work that takes no signal, such as a keychain that waits for a password. */
export async function within<Result>(seconds: number, work: Promise<Result>, late: string): Promise<Result> {
  let timer: NodeJS.Timeout | undefined
  const limit = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(late)), seconds * 1000)
  })
  try {
    return await Promise.race([work, limit])
  } finally {
    clearTimeout(timer)
  }
}
