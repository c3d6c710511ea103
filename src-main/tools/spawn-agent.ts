import { z } from 'zod'
import { cutLine, flatten } from '../workspace/lines'
import { Flag } from './files/arguments'
import { defineTool } from './tool'

const SUMMARIES = { ok: 'Sub-agent', error: 'Sub-agent failed', interrupted: 'Sub-agent stopped' }

export const spawnAgentTool = defineTool({
  name: 'spawn_agent',
  description: 'Give a job to a helper that sees only your prompt, and get its report. Several run at once.',
  parameters: z.object({
    prompt: z.string().trim().min(1).max(100_000),
    read_only: Flag.optional().describe('Default true'),
  }),
  effects: [],
  concurrent: true,
  everyday: true,
  title: ({ prompt }) => `Ask a sub-agent: ${headline(prompt)}`,
  prepare: async ({ prompt, read_only = true }, { helpers }) => ({
    async run() {
      const report = await helpers.spawn(prompt, read_only)
      return { ...report, summary: `${SUMMARIES[report.outcome]}: ${headline(prompt)}` }
    },
  }),
})

function headline(prompt: string): string {
  return cutLine(flatten(prompt), 100)
}
