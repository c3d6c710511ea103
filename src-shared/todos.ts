import { z } from 'zod'

export const TodoStatus = z.enum(['pending', 'in_progress', 'completed'])
export type TodoStatus = z.infer<typeof TodoStatus>

export const Todo = z.object({ id: z.number(), text: z.string(), status: TodoStatus })
export type Todo = z.infer<typeof Todo>

const MARKS: Record<TodoStatus, string> = { pending: '[ ]', in_progress: '[>]', completed: '[x]' }

/** As the model reads it. */
export function todoLine({ id, status, text }: Todo): string {
  return `${id}. ${MARKS[status]} ${text}`
}
