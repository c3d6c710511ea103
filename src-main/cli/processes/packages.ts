import { allItems } from '@shared/page'
import type { SkillSummary } from '@shared/skills'
import { LoomError } from '../../errors'
import type { Service } from '../../service/service'
import { inFolder } from '../in-folder'
import { printJson, printLines } from '../print'
import { Installation, type ReviewOptions } from './installation'
import { existingPath } from './process-ref'

export interface InstallOptions extends ReviewOptions {
  ref?: string
  subfolder?: string
  skill?: string[]
}

export interface NamedOptions extends ReviewOptions {
  ref?: string
  /** The name is a skill's, whatever the processes are called. */
  skill?: boolean
}

export function install(given: string, options: InstallOptions): Promise<number> {
  const { ref, subfolder } = options
  const skills = options.skill?.flatMap((names) => names.split(','))
  return inFolder(options, async (service, workspace, interrupted) => {
    const source = (await existingPath(given, workspace)) ?? given
    return new Installation(service, options, interrupted).run({ source, ref, subfolder, skills, workspace })
  })
}

export function update(name: string, options: NamedOptions): Promise<number> {
  return inFolder(options, async (service, workspace, interrupted) => {
    // Without the workspace, whose own process or skill of that name would hide the installed one.
    const skill = await skillMeant(service, name, options)
    if (!skill && options.skill)
      throw new LoomError('not_found', `You have no skill "${name}". "loom skills" lists them.`)
    const installed = skill ? skill.origin : (await service.call('processes.get', { name })).installed
    if (installed === null || installed.kind === 'upload') {
      const why = installed ? 'was uploaded from a browser' : 'was not installed by Loom'
      throw new LoomError(
        'invalid_input',
        `${name} ${why}, so it has no source to update from. Use "loom install SOURCE".`,
      )
    }
    const { source, ref, subfolder } = installed
    const request = {
      source,
      ref: options.ref ?? ref ?? undefined,
      subfolder: subfolder ?? undefined,
      skills: skill && [name],
      workspace,
    }
    return new Installation(service, options, interrupted).run(request, name)
  })
}

export function uninstall(name: string, options: NamedOptions): Promise<number> {
  return inFolder(options, async (service, workspace) => {
    const isSkill = options.skill || (await skillMeant(service, name, options, workspace))
    const { notes } = await service.call(isSkill ? 'skills.remove' : 'packages.remove', { name, workspace })
    return options.json ? printJson({ name, notes }) : printLines([`Removed ${name}.`, ...notes])
  })
}

/** A process of the user's has the first claim to a name. */
async function skillMeant(
  service: Service,
  name: string,
  options: NamedOptions,
  workspace?: string,
): Promise<SkillSummary | undefined> {
  const skills = await allItems((page) => service.call('skills.list', { workspace, ...page }))
  const skill = skills.find((each) => each.name === name)
  if (!skill || options.skill) return skill
  const processes = await allItems((page) => service.call('processes.list', page))
  return processes.some((each) => each.name === name && each.source.kind === 'user') ? undefined : skill
}
