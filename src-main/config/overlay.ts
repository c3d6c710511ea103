import type { ParsedConfig } from './parse-config'
import { type Config, Hooks } from './schema'

/** The user's config with a workspace's on top, but for its rules. Hooks add up; any other value that it gives wins. */
export function overlay(user: Config, { config: own, sets }: ParsedConfig): Config {
  function section<Name extends 'permissions' | 'snapshots' | 'web' | 'tasks'>(name: Name): Config[Name] {
    const given = Object.entries(own[name]).filter(([key]) => sets(name, key))
    return { ...user[name], ...Object.fromEntries(given) }
  }
  const { allow, ask, deny } = user.permissions
  const hooks = { ...user.hooks }
  for (const event of Hooks.keyof().options) hooks[event] = [...user.hooks[event], ...own.hooks[event]]
  const models = { ...user.models, ...own.models }
  Object.setPrototypeOf(models, null)

  return {
    default_model: sets('default_model') ? own.default_model : (user.default_model ?? own.default_model),
    models,
    permissions: {
      ...section('permissions'),
      ...(user.permissions.sandbox === 'required' && { sandbox: 'required' }),
      allow,
      ask,
      deny,
    },
    snapshots: section('snapshots'),
    web: section('web'),
    tasks: section('tasks'),
    process: own.process.default === undefined ? user.process : own.process,
    hooks,
    learning: user.learning && own.learning,
    titles: user.titles && own.titles,
    editor: user.editor,
    spending_limit: {
      per_turn: lower(user.spending_limit.per_turn, own.spending_limit.per_turn),
      per_session: lower(user.spending_limit.per_session, own.spending_limit.per_session),
    },
  }
}

/** A workspace may tighten the user's limit, and never loosen it. */
function lower(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined || b === undefined ? (a ?? b) : Math.min(a, b)
}
