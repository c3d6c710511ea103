import { z } from 'zod'
import { cutLine, flatten } from '../../workspace/lines'
import { withNotes } from '../files/words'
import { defineTool } from '../tool'

const MAX_LENGTH = 10_000
const TITLE_LENGTH = 80

export const calculatorTool = defineTool({
  name: 'calculator',
  description: 'Exact arithmetic: + - * / ^ ! mod, 15% of 80, round(x, places), sum, sqrt, ln, sin and more.',
  parameters: z.object({ expression: z.string().max(MAX_LENGTH) }),
  effects: [],
  title: ({ expression }) => `Calculate ${short(expression)}`,
  prepare: async ({ expression }, { offload }) => ({
    async run() {
      const { result, notes } = await offload('office', 'calculate', expression)
      return {
        text: withNotes([result], notes),
        summary: `Calculated ${short(expression)} = ${short(result)}`,
        details: { type: 'calculation', expression, result },
      }
    },
  }),
})

function short(text: string): string {
  return cutLine(flatten(text), TITLE_LENGTH)
}
