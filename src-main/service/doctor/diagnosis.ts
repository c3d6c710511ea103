import type { Diagnosis } from '@shared/doctor'
import { messageOf } from '../../errors'
import { within } from '../../time-limit'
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
export async function inTime<Result>(seconds: number, work: Promise<Result>, late: string): Promise<Result> {
  const done = await within(
    seconds * 1000,
    work.then((result) => ({ result })),
  )
  if (!done) throw new Error(late)
  return done.result
}
