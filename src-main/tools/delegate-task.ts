import { z } from 'zod'
import { cutLine, flatten } from '../workspace/lines'
import { defineTool } from './tool'

const SUMMARIES = { ok: 'Task completed', error: 'Task failed', interrupted: 'Task stopped' }

export const delegateTaskTool = defineTool({
  name: 'delegate_task',
  description: 'Have a large goal planned, run and verified. It sees only the goal.',
  parameters: z.object({ goal: z.string().trim().min(1).max(100_000) }),
  effects: [],
  everyday: true,
  title: ({ goal }) => `Run a task: ${cutLine(flatten(goal), 100)}`,
  prepare: async ({ goal }, { helpers }) => ({
    async run() {
      const { unverified, ...report } = await helpers.delegate(goal)
      const doubt = unverified > 0 ? `, ${unverified} unverified` : ''
      return { ...report, summary: `${SUMMARIES[report.outcome]}${doubt}: ${cutLine(flatten(goal), 100)}` }
    },
  }),
})
