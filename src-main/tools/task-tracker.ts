import { z } from 'zod'
import { type Todo, todoLine, TodoStatus } from '@shared/todos'
import { refusal } from './refusal'
import { defineTool } from './tool'

const MAX_TODOS = 200

const Text = z.string().trim().min(1).max(1000)
const Item = z.object({
  id: z.number().int().optional(),
  text: Text.optional(),
  status: TodoStatus.optional(),
})
type Item = z.infer<typeof Item>

function asItem(item: unknown): unknown {
  return typeof item === 'string' ? { text: item } : item
}

const parameters = z
  .object({
    action: z.enum(['add', 'update', 'list', 'clear']),
    items: z.array(z.preprocess(asItem, Item)).optional().describe('add needs text; update needs id'),
  })
  .meta({ examples: [{ action: 'add', items: [{ text: 'First step' }] }] })

export const taskTrackerTool = defineTool({
  name: 'task_tracker',
  description: 'A to-do list that the user sees. Keep it current in work of several steps.',
  parameters,
  effects: [],
  everyday: true,
  title: ({ action }) => (action === 'list' ? 'Look at the to-dos' : 'Update the to-dos'),
  async prepare({ action, items = [] }, { todos }) {
    if ((action === 'add' || action === 'update') && items.length === 0) {
      throw refusal(`"${action}" needs at least one entry in items.`)
    }
    if (action === 'clear' && items.length > 0) {
      throw refusal('"clear" removes every to-do, and takes no items. To finish one, use "update".')
    }
    const current = await todos.read()
    const next = {
      add: () => items.reduce(add, current),
      update: () => items.reduce(update, current),
      list: () => current,
      clear: () => [],
    }[action]()
    return {
      async run() {
        if (next !== current) await todos.write(next)
        const done = next.filter(({ status }) => status === 'completed').length
        return {
          text: next.map(todoLine).join('\n') || 'No to-dos.',
          summary: next.length === 0 ? 'No to-dos' : `To-dos: ${done} of ${next.length} done`,
          details: { type: 'todos', items: next },
        }
      },
    }
  },
})

function add(todos: Todo[], { text, status = 'pending' }: Item): Todo[] {
  if (text === undefined) throw refusal('Each item to add needs a text.')
  if (todos.length >= MAX_TODOS) {
    throw refusal(`The list holds ${MAX_TODOS} to-dos at most. Clear it first.`)
  }
  return [...todos, { id: (todos.at(-1)?.id ?? 0) + 1, text, status }]
}

function update(todos: Todo[], item: Item): Todo[] {
  const target = todos.find(({ id, text }) => (item.id === undefined ? text === item.text : id === item.id))
  if (!target) {
    const ids = todos.map(({ id }) => id).join(', ') || 'none'
    throw refusal(`Nothing was updated: each item needs a to-do's id. The ids are: ${ids}.`)
  }
  const updated = { id: target.id, text: item.text ?? target.text, status: item.status ?? target.status }
  return todos.map((todo) => (todo === target ? updated : todo))
}
