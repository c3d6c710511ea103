import type { ModelConfig, Role } from '@shared/settings'

const DEFAULT_TIER = 2

export function hasRole({ roles }: ModelConfig, role: Role): boolean {
  return roles?.includes(role) ?? true
}

/**
 * The name of the model that takes a role. `current` keeps it unless the config says otherwise, so that nothing goes
 * to another server unasked. Else extraction goes to the lowest tier that has the role, and the rest to the highest.
 */
export function modelForRole(models: Record<string, ModelConfig>, role: Role, current: string): string {
  const own = models[current]
  if (!own || hasRole(own, role)) return current
  const rank = ({ tier = DEFAULT_TIER }: ModelConfig): number => (role === 'extractor' ? tier : -tier)
  const able = Object.entries(models).filter(([, model]) => hasRole(model, role))
  return able.sort(([, a], [, b]) => rank(a) - rank(b))[0]?.[0] ?? current
}
