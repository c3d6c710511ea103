import { isDeepStrictEqual } from 'node:util'
import type { PermissionMode, Verdict } from '@shared/permissions'
import { ModelName, ModelSettings } from '@shared/settings'
import { LoomError, parseInput } from '../errors'
import { configPath } from './config'
import { readConfigFile } from './config-file'
import { oneAtATime } from '../one-at-a-time'
import { parseConfig } from './parse-config'
import type { Config } from './schema'
import { editYaml, type YamlEdit } from './yaml-edit'

/** Adds a model, or replaces its settings. Its headers, unknown keys and comments stay. */
export async function saveModel(home: string, name: string, settings: ModelSettings): Promise<void> {
  parseInput(ModelName, name)
  if (name === '<<') throw new LoomError('invalid_input', 'YAML reserves the name <<. Choose another.')
  const wanted = parseInput(ModelSettings, settings)
  await editConfig(home, ({ models, default_model }) => [
    ...(default_model === undefined ? [{ path: ['default_model'], value: name }] : []),
    ...ModelSettings.keyof()
      .options.filter((key) => !isDeepStrictEqual(wanted[key], models[name]?.[key]))
      .map((key) => ({ path: ['models', name, key], value: wanted[key] })),
  ])
}

/** Where it was the default, the first of the others takes its place. */
export async function removeModel(home: string, name: string): Promise<void> {
  await editConfig(home, (config) => {
    requireModel(config, name)
    const next = Object.keys(config.models).find((other) => other !== name)
    return [
      { path: ['models', name], value: undefined },
      ...(config.default_model === name ? [{ path: ['default_model'], value: next }] : []),
    ]
  })
}

export async function updateConfig(
  home: string,
  { default_model, permission_mode }: { default_model?: string; permission_mode?: PermissionMode },
): Promise<void> {
  await editConfig(home, (config) => {
    if (default_model !== undefined) requireModel(config, default_model)
    return [
      { path: ['default_model'], value: default_model },
      { path: ['permissions', 'mode'], value: permission_mode },
    ].filter(({ value }) => value !== undefined)
  })
}

export function editRules(
  home: string,
  verdict: Verdict,
  change: (rules: string[]) => string[],
): Promise<void> {
  return editConfig(home, ({ permissions }) => [
    { path: ['permissions', verdict], value: [...new Set(change(permissions[verdict]))] },
  ])
}

function requireModel(config: Config, name: string): void {
  if (!config.models[name]) throw new LoomError('not_found', `The config has no model named "${name}".`)
}

function editConfig(home: string, plan: (config: Config) => YamlEdit[]): Promise<void> {
  const path = configPath(home)
  return oneAtATime(path, async () => {
    const file = await readConfigFile(path)
    const edits = plan(parseConfig(file.text, path).config)
    if (edits.length === 0) return
    const text = editYaml(file.text, edits)
    // Loom never writes a file that it would refuse to read.
    parseConfig(text, path)
    if (text !== file.text) await file.save(text)
  })
}
