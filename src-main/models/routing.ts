import type { ModelConfig, Role } from '@shared/settings'

const DEFAULT_TIER = 2

export function hasRole({ roles }: ModelConfig, role: Role): boolean {
  return roles?.includes(role) ?? true
}

export function tierOf(model: ModelConfig | undefined): number {
  return model?.tier ?? DEFAULT_TIER
}

/** The lowest model at `tier` or above that has the role. Among equals, `preferred` comes first. */
export function modelFromTier(
  models: Record<string, ModelConfig>,
  role: Role,
  tier: number,
  preferred?: string,
): string | undefined {
  const rank = ([name, model]: [string, ModelConfig]): number =>
    tierOf(model) - (name === preferred ? 0.5 : 0)
  const able = Object.entries(models).filter(([, model]) => hasRole(model, role) && tierOf(model) >= tier)
  return able.sort((a, b) => rank(a) - rank(b))[0]?.[0]
}

/**
 * The name of the model that takes a role. `current` keeps it unless the config says otherwise, so that nothing goes
 * to another server unasked. Else extraction goes to the lowest tier that has the role, and the rest to the highest.
 */
export function modelForRole(models: Record<string, ModelConfig>, role: Role, current: string): string {
  const own = models[current]
  if (!own || hasRole(own, role)) return current
  const rank = (model: ModelConfig): number => tierOf(model) * (role === 'extractor' ? 1 : -1)
  const able = Object.entries(models).filter(([, model]) => hasRole(model, role))
  return able.sort(([, a], [, b]) => rank(a) - rank(b))[0]?.[0] ?? current
}
