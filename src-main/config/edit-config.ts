import { isDeepStrictEqual } from 'node:util'
import type { ParsedInput } from '@shared/contract'
import type { Verdict } from '@shared/permissions'
import { ModelName, ModelSettings, Price, SpendingLimit } from '@shared/settings'
import { LoomError } from '../errors'
import { underLock } from '../locks/under-lock'
import { oneAtATime } from '../one-at-a-time'
import { parseInput } from '../parse-input'
import { isMapping } from '../parse-json'
import { configPath } from './config'
import { readConfigFile } from './config-file'
import type { WrittenServer } from './mcp/server'
import { type ParsedConfig, parseConfig } from './parse-config'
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
      .flatMap((key) =>
        key === 'price'
          ? priceEdits(['models', name, key], wanted.price)
          : [{ path: ['models', name, key], value: wanted[key] }],
      ),
  ])
}

function priceEdits(path: string[], price: Price | undefined): YamlEdit[] {
  if (!price) return [{ path, value: undefined }]
  return Price.keyof().options.map((key) => ({ path: [...path, key], value: price[key] }))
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
  { default_model, permission_mode, spending_limit }: ParsedInput<'settings.update'>,
): Promise<void> {
  await editConfig(home, (config) => {
    if (default_model !== undefined) requireModel(config, default_model)
    const choices = [
      { path: ['default_model'], value: default_model },
      { path: ['permissions', 'mode'], value: permission_mode },
    ].filter(({ value }) => value !== undefined)
    const limits = SpendingLimit.keyof()
      .options.filter((key) => spending_limit && spending_limit[key] !== config.spending_limit[key])
      .map((key) => ({ path: ['spending_limit', key], value: spending_limit?.[key] }))
    return [...choices, ...limits]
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

export function switchLearning(home: string, on: boolean): Promise<void> {
  return editConfig(home, ({ learning }) =>
    learning === on ? [] : [{ path: ['learning'], value: on ? 'on' : 'off' }],
  )
}

/** After a process has got another name, or its file has. */
export function renameDefaultProcess(home: string, from: string, to: string): Promise<void> {
  return editConfig(home, ({ process }) =>
    process.default === from ? [{ path: ['process', 'default'], value: to }] : [],
  )
}

/** `section` is what the file has under mcp_servers. No other edit comes between the reading and the saving. */
export function editServers(
  home: string,
  plan: (servers: WrittenServer[], section: unknown) => YamlEdit[] | Promise<YamlEdit[]>,
): Promise<void> {
  return editConfig(home, (_config, { mcp, data }) =>
    plan(mcp.servers, isMapping(data) ? data.mcp_servers : undefined),
  )
}

function requireModel(config: Config, name: string): void {
  if (!config.models[name]) throw new LoomError('not_found', `The config has no model named "${name}".`)
}

function editConfig(
  home: string,
  plan: (config: Config, parsed: ParsedConfig) => YamlEdit[] | Promise<YamlEdit[]>,
): Promise<void> {
  const path = configPath(home)
  async function edit(): Promise<void> {
    const file = await readConfigFile(path)
    const parsed = parseConfig(file.text, path)
    const edits = await plan(parsed.config, parsed)
    if (edits.length === 0) return
    const text = editYaml(file.text, edits)
    // Loom never writes a file that it would refuse to read.
    parseConfig(text, path)
    if (text !== file.text) await file.save(text)
  }
  // The app, a server and terminals share the file, and none may save over what another has just added.
  return oneAtATime(path, () => underLock({ home, kind: 'config', subject: '' }, edit))
}
