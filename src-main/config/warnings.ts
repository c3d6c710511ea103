import { isMap, isNode } from 'yaml'
import { ModelConfig, Price, SpendingLimit } from '@shared/settings'
import { nearestName } from '../nearest'
import { isMapping } from '../parse-json'
import {
  Hook,
  Hooks,
  Permissions,
  ProcessConfig,
  SnapshotLimits,
  TaskConfig,
  TopLevel,
  WebConfig,
} from './schema'
import type { Finding, KeyPath, YamlSource } from './yaml-source'

const TOP_KEYS = [...Object.keys(TopLevel.shape), 'mcp_servers']
const MODEL_KEYS = Object.keys(ModelConfig.shape)
const PERMISSION_KEYS = Object.keys(Permissions.shape)
const WHERE_KEYS_GO =
  'Save the key in Settings, or put it in an environment variable and name that in api_key_env'

/** What the file says that has no effect. */
export function findWarnings(source: YamlSource, data: unknown): Finding[] {
  if (!isMapping(data)) return []
  const models = isMapping(data.models) ? Object.entries(data.models) : []
  return [
    ...unknownKeys(source, [], data, TOP_KEYS),
    ...unknownKeys(source, ['permissions'], data.permissions, PERMISSION_KEYS),
    ...unknownKeys(source, ['snapshots'], data.snapshots, Object.keys(SnapshotLimits.shape)),
    ...unknownKeys(source, ['web'], data.web, Object.keys(WebConfig.shape)),
    ...unknownKeys(source, ['tasks'], data.tasks, Object.keys(TaskConfig.shape)),
    ...unknownKeys(source, ['process'], data.process, Object.keys(ProcessConfig.shape)),
    ...unknownKeys(source, ['spending_limit'], data.spending_limit, Object.keys(SpendingLimit.shape)),
    ...hookWarnings(source, data.hooks),
    ...models.flatMap(([name, model]) => [
      ...unknownKeys(source, ['models', name], model, MODEL_KEYS),
      ...unknownKeys(
        source,
        ['models', name, 'price'],
        isMapping(model) && model.price,
        Object.keys(Price.shape),
      ),
      ...keyInPlaceOfVariable(source, name, model),
    ]),
  ]
}

function hookWarnings(source: YamlSource, hooks: unknown): Finding[] {
  const inHook = (path: KeyPath, hook: unknown): Finding[] =>
    unknownKeys(source, ['hooks', ...path], hook, Object.keys(Hook.shape))
  return [
    ...unknownKeys(source, ['hooks'], hooks, Object.keys(Hooks.shape)),
    ...Object.entries(isMapping(hooks) ? hooks : {}).flatMap(([event, list]) =>
      Array.isArray(list)
        ? list.flatMap((hook, index) => inHook([event, index], hook))
        : inHook([event], list),
    ),
  ]
}

function unknownKeys(source: YamlSource, parent: KeyPath, mapping: unknown, known: string[]): Finding[] {
  if (!isMapping(mapping)) return []
  return strayKeys(source, parent, mapping, known).map((key) =>
    source.at([...parent, key], explain(key, known)),
  )
}

/** Without those that hold an anchor: such a key is there to be used through its aliases. */
export function strayKeys(source: YamlSource, parent: KeyPath, mapping: object, known: string[]): string[] {
  const stray = Object.keys(mapping).filter((key) => !known.includes(key))
  const node = stray.length > 0 ? source.find(parent).node : undefined
  const holders = (isMap(node) ? node.items : []).filter(({ value }) => isNode(value) && value.anchor)
  const anchored = new Set(holders.map(({ key }) => String(key)))
  return stray.filter((key) => !anchored.has(key))
}

function explain(key: string, known: string[]): string {
  if (/^api[_-]?key$/i.test(key)) return `Loom does not read keys from this file. ${WHERE_KEYS_GO}`
  if (known === TOP_KEYS && PERMISSION_KEYS.includes(key)) return 'Ignored here. Indent it under permissions'
  return unknownKey(key, known)
}

export function unknownKey(key: string, known: string[]): string {
  const nearest = nearestName(key, known)
  return `Unknown key, ignored. ${nearest ? `Did you mean ${nearest}?` : `The keys here are ${known.join(', ')}`}`
}

function keyInPlaceOfVariable(source: YamlSource, name: string, model: unknown): Finding[] {
  const variable = isMapping(model) ? model.api_key_env : undefined
  if (typeof variable !== 'string' || /^\w*$/.test(variable)) return []
  const message = `Expected the bare name of a variable, such as MY_KEY. ${WHERE_KEYS_GO}`
  return [source.at(['models', name, 'api_key_env'], message)]
}
