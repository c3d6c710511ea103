import type { PlannedSubtask } from '@shared/plan'
import { type Phase, type ProcessDefinition, splitNote } from '@shared/process-definition'
import type { ModelConfig } from '@shared/settings'
import type { Subtask } from '@shared/tasks'
import { modelFromTier } from '../../models/routing'

export type Phases = Pick<ProcessDefinition, 'phase_mode' | 'phases'>

/** A planned subtask, with the marks of its phase if it is one. */
export type Phased = PlannedSubtask & Pick<Subtask, 'is_critical_path' | 'is_synthesis'>

/** With no phases there is nothing to keep to, so the plan is free. */
export function isStrict(process: Phases | undefined): boolean {
  return process?.phase_mode === 'strict' && process.phases.length > 0
}

export function phaseOf(process: Phases | undefined, id: string): Phase | undefined {
  return process?.phases.find((phase) => phase.id === id)
}

export function filesOf(phase: Phase | undefined): string[] {
  return (phase?.deliverables ?? []).map((entry) => splitNote(entry).path)
}

/** A subtask with a phase's id takes on its settings. The planner's words stay where the phase has none. */
export function withPhase(process: Phases | undefined, planned: PlannedSubtask): Phased {
  const phase = phaseOf(process, planned.id)
  if (!phase) return planned
  const { id, model_tier, verification_tier, is_critical_path, is_synthesis } = phase
  const files = filesOf(phase)
  return {
    ...planned,
    ...{ model_tier, verification_tier, is_critical_path, is_synthesis },
    description: planned.description || phase.description.trim() || `Do the "${id}" part of the goal.`,
    acceptance_criteria:
      phase.acceptance_criteria.trim() || planned.acceptance_criteria || 'It is done as described.',
    expected_files: files.length > 0 ? files : planned.expected_files,
  }
}

/** The subtasks with a setting that their phase does not let stand. */
export function overruled(process: Phases | undefined, plan: readonly PlannedSubtask[]): string[] {
  const settings = ['acceptance_criteria', 'expected_files', 'verification_tier', 'model_tier']
  return plan
    .filter((each) => JSON.stringify(each, settings) !== JSON.stringify(withPhase(process, each), settings))
    .map(({ id }) => id)
}

/** The phases as a plan, with no planner. */
export function declaredPlan(process: Phases): Phased[] {
  return process.phases.map(({ id, depends_on }) =>
    withPhase(process, {
      ...{ id, depends_on, description: '', acceptance_criteria: '', expected_files: [] },
      ...{ verification_tier: 1, model_tier: null },
    }),
  )
}

/**
 * The model nearest to a phase's tier, looking upwards first. Every phase has a tier, if only by default, so work leaves
 * the `usual` model only for one to which the user has given a tier.
 */
export function modelForPhase(models: Record<string, ModelConfig>, tier: number, usual: string): string {
  const stated = Object.entries(models).filter(([name, model]) => name === usual || model.tier !== undefined)
  const model = modelFromTier(Object.fromEntries(stated), 'executor', tier, usual)
  return model ?? (tier > 1 ? modelForPhase(models, tier - 1, usual) : usual)
}
