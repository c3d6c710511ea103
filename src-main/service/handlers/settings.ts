import type { ParsedInput } from '@shared/contract'
import type { Settings } from '@shared/settings'
import { configPath, loadConfig } from '../../config/config'
import { removeModel, saveModel, updateConfig } from '../../config/edit-config'
import { hasCode, LoomError } from '../../errors'
import { rememberKey } from '../../known-keys'
import { discoverModels } from '../../models/discover'
import type { Connection } from '../../models/model'
import { testModel } from '../../models/test-model'
import type { Engine } from '../engine'
import { workspaceFilter } from '../folders'
import { chooseModel, noSuchModel, serverOf } from '../model-access'
import { toolWarnings } from '../permissions/tool-warnings'
import type { HandlersFor } from './handlers'

export function settingsHandlers({
  home,
  configs,
  models,
  processes,
  rules,
  closing,
}: Engine): HandlersFor<'settings' | 'models'> {
  async function readSettings(workspace?: string): Promise<Settings> {
    const folder = await workspaceFilter(workspace)
    const { config, ownRules, warnings } = await configs.load(folder)
    const written = [config.permissions, ownRules].flatMap(({ allow, ask, deny }) => [
      ...allow,
      ...ask,
      ...deny,
    ])
    const entries = Object.entries(config.models).map(async ([name, model]) => {
      const { headers: _, ...settings } = model
      return { name, settings, key: await models.keyPlace(name, model) }
    })
    return {
      config_path: configPath(home),
      problem: null,
      warnings: [
        ...warnings,
        ...(await toolWarnings([...written, ...rules.allow, ...rules.deny], config.hooks, () =>
          processes.list(folder),
        )),
      ],
      models: await Promise.all(entries),
      default_model: config.default_model ?? null,
      permission_mode: config.permissions.mode,
      spending_limit: config.spending_limit,
    }
  }

  /** A broken config is an answer, so that the window can open and show it. */
  function withProblem(error: unknown): Settings {
    if (!hasCode(error, 'bad_config')) throw error
    const nothing = { warnings: [], models: [], default_model: null, spending_limit: {} }
    return { ...nothing, config_path: configPath(home), problem: error.message, permission_mode: 'ask' }
  }

  async function connectDraft({
    name = 'new',
    settings,
    api_key,
  }: ParsedInput<'models.test'>): Promise<Connection> {
    const saved = (await loadConfig(home)).config.models[name]
    const headers = saved && serverOf(saved) === serverOf(settings) ? saved.headers : undefined
    return models.connect(name, { ...settings, headers }, api_key)
  }

  return {
    'settings.get': ({ workspace }) => readSettings(workspace).catch(withProblem),
    'settings.key_storage': () => models.keys.storage(),

    async 'settings.update'(update) {
      if (update.default_model !== undefined)
        chooseModel((await loadConfig(home)).config, update.default_model)
      await updateConfig(home, update)
      return readSettings()
    },

    async 'models.list'({ workspace }) {
      const { models: entries, default_model } = await readSettings(workspace)
      return {
        items: entries.map((entry) => ({ id: entry.name, ...entry, default: entry.name === default_model })),
      }
    },

    async 'models.save'({ name, settings, api_key }) {
      await loadConfig(home)
      rememberKey(api_key)
      if (api_key !== undefined) await models.keys.set(name, serverOf(settings), api_key)
      await saveModel(home, name, settings)
      return readSettings()
    },

    async 'models.remove'({ name }) {
      await removeModel(home, name)
      await models.keys.remove(name)
      return readSettings()
    },

    'models.test': async (draft) => testModel(await connectDraft(draft), closing),

    async 'models.facts'({ name, workspace }) {
      const { config } = await configs.load(await workspaceFilter(workspace))
      const model = config.models[name]
      if (!model) throw new LoomError('not_found', noSuchModel(name, Object.keys(config.models)).message)
      return (await models.modelFor(name, model)).facts(closing)
    },

    async 'models.discover'(draft) {
      const connection = await connectDraft({ ...draft, settings: { ...draft.settings, model: '' } })
      return { models: await discoverModels(connection, closing) }
    },
  }
}
