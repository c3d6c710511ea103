import { z } from 'zod'
import { InSession, operation } from './operation'

export const CommandEnding = z.enum(['exited', 'timed_out', 'stopped', 'needs_input'])
export type CommandEnding = z.infer<typeof CommandEnding>

/** A background command. It is not stored, and ends with the Loom that started it. */
export const JobInfo = z.object({
  id: z.string(),
  command: z.string(),
  state: z.enum(['running', ...CommandEnding.options, 'failed']),
  exit_code: z.number().nullable(),
  /** The latest output, as clean text. */
  output: z.string(),
  /** Why it `failed`, or which of its processes could not be ended. */
  problem: z.string().nullable(),
  /** Whether `input.send` reaches it. */
  takes_input: z.boolean(),
  /** Set while it waits for the user. `hidden`: what is typed must not show. */
  asks: z.object({ hidden: z.boolean() }).nullable(),
})
export type JobInfo = z.infer<typeof JobInfo>

export function describeJobState({ state, exit_code, asks }: JobInfo): string {
  return {
    running: asks ? 'Waiting for input' : 'Running',
    exited: exit_code === null ? 'Killed' : `Exited with code ${exit_code}`,
    timed_out: 'Timed out',
    stopped: 'Stopped',
    needs_input: 'Ended: it needed input',
    failed: 'Failed',
  }[state]
}

export const jobOperations = {
  /** Oldest first: all that run, and those that ended last. */
  'jobs.list': operation('GET /sessions/:session_id/jobs', InSession, z.object({ items: z.array(JobInfo) })),
  /** Answers once its processes have ended. A job that had ended already stays as it was. */
  'jobs.stop': operation(
    'POST /sessions/:session_id/jobs/:id/stop',
    InSession.extend({ id: z.string() }),
    JobInfo,
  ),
}
