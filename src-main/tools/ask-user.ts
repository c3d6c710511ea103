import { z } from 'zod'
import { defineTool } from './tool'

export const askUserTool = defineTool({
  name: 'ask_user',
  description: 'Ask the user what you cannot settle yourself.',
  parameters: z.object({
    question: z.string().trim().min(1),
    options: z.array(z.string().trim().min(1)).max(9).optional(),
  }),
  effects: [],
  everyday: true,
  title: () => 'Ask you a question',
  prepare: async ({ question, options = [] }, context) => ({
    async run() {
      const answer = await context.askUser(question, [...new Set(options)])
      if (answer === undefined) {
        return {
          outcome: 'error',
          text: 'Nobody is there to answer. Make a sensible choice yourself, and say which.',
          summary: 'Nobody was there to answer a question',
        }
      }
      return {
        text: `The user answered: ${answer}`,
        summary: 'Asked you a question',
        details: { type: 'question', question, answer },
      }
    },
  }),
})
