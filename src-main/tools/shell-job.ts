import { z } from 'zod'
import { describeJobState } from '@shared/jobs'
import { counted } from '@shared/words'
import { sandboxHint } from '../sandbox/hints'
import type { BackgroundJob } from '../shell/background-job'
import { cutLine } from '../workspace/lines'
import { Amount } from './files/arguments'
import { refusal } from './refusal'
import { headline, outputRoom } from './shell-execute'
import { defineTool, type ToolContext, type ToolOutput } from './tool'

const MAX_WAIT_S = 60

export const shellJobTool = defineTool({
  name: 'shell_job',
  description: 'List, read or stop background commands. read gives the new output.',
  parameters: z.object({
    action: z.enum(['list', 'read', 'stop']),
    id: z.coerce.string().trim().max(100).optional().describe('The job to read or stop'),
    wait: Amount.optional().describe(`Seconds that read waits for new output, at most ${MAX_WAIT_S}`),
  }),
  // Stopping only ends what the session itself was allowed to start.
  effects: ['reads'],
  title: ({ action }) =>
    ({
      list: 'List the background commands',
      read: 'Read the output of a background command',
      stop: 'Stop a background command',
    })[action],
  async prepare({ action, id, wait = 0 }, context) {
    if (action === 'list') return { run: async () => list(context.jobs.list()) }
    if (!id) throw refusal(`"${action}" needs the job's id. "list" shows the ids.`)
    const job = context.jobs.get(id)
    return {
      async run() {
        const stops = action === 'stop' && job.running
        if (stops) await job.stop('model')
        else await job.waitForNews(Math.min(wait, MAX_WAIT_S) * 1000, context.signal)
        const summary = `${stops ? 'Stopped' : 'Read the output of'} ${headline(job.info.command)}`
        return { summary, text: await read(job, context) }
      },
    }
  },
})

function list(jobs: BackgroundJob[]): ToolOutput {
  return {
    text:
      jobs.map((job) => `${job.id} ${statusOf(job)} ${headline(job.info.command)}`).join('\n') || 'No jobs.',
    summary: `Listed ${counted(jobs.length, 'background command')}`,
  }
}

async function read(job: BackgroundJob, context: ToolContext): Promise<string> {
  // Taken first, so that the model is never told of an end with output still unread.
  const status = statusOf(job)
  const exitCode = job.info.exit_code
  const output = (await job.read(outputRoom(context))).trimEnd()
  const hint = job.sandboxed ? sandboxHint({ output, exitCode }) : []
  return [output || '(no new output)', status, ...hint].join('\n')
}

function statusOf({ info, stoppedBy }: BackgroundJob): string {
  const by =
    info.state === 'stopped' && stoppedBy === 'user' ? ' by the user' : info.asks ? ' from the user' : ''
  return `[${describeJobState(info)}${by}${info.problem ? `. ${cutLine(info.problem, 300)}` : ''}]`
}
