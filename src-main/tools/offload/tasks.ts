/** Each module loads on first use. Arguments and results cross threads, so bytes arrive as a Uint8Array. */
const MODULES = {
  code: () => import('../code/tasks'),
  deliverables: () => import('../deliverables/tasks'),
  documents: () => import('../documents/tasks'),
  office: () => import('../office/tasks'),
  previews: () => import('../previews/tasks'),
  syntax: () => import('../syntax/tasks'),
  web: () => import('../web/tasks'),
}

export type Tasks = { [Name in keyof typeof MODULES]: Awaited<ReturnType<(typeof MODULES)[Name]>>['tasks'] }

export interface TaskRequest {
  module: keyof Tasks
  name: string
  args: unknown[]
}

export async function runTask({ module, name, args }: TaskRequest): Promise<unknown> {
  const { tasks } = await MODULES[module]()
  return (Reflect.get(tasks, name) as (...args: unknown[]) => unknown)(...args)
}
