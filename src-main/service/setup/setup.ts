import type { ParsedInput } from '@shared/contract'
import type { Download } from '@shared/downloads'
import { ServerId, type Source, type SourceId } from '@shared/setup'
import { VendorId, VENDORS } from '@shared/vendors'
import { type Config, loadConfig } from '../../config/config'
import { updateConfig } from '../../config/edit-config'
import { hasCode, LoomError, messageOf } from '../../errors'
import { wholeEnvironment } from '../../shell/environment'
import type { Engine } from '../engine'
import { type Address, addressOf } from './addresses'
import { addModel, savedName } from './entries'
import { contextFor } from './offers'
import { connectionTo, type Search } from './probe'
import { pullModel } from './pull'
import { isCloudName } from './server-models'
import { findServer } from './servers'
import { askVendor, keyObjection, vendorAddress } from './vendors'

const PATIENCE_MS = { server: 2000, key: 6000, pastedKey: 15_000 }

const isVendor = (id: SourceId): id is VendorId => id in VENDORS

/** Only Ollama's address can come from the login shell, so the other servers do not wait for it. */
async function serverAddress(id: ServerId): Promise<Address | undefined> {
  const needsShell = id === 'ollama' && !process.env.LOOM_LOCAL_SERVERS
  return addressOf(id, needsShell ? await wholeEnvironment() : process.env)
}

async function requireAddress(id: ServerId): Promise<Address> {
  const address = await serverAddress(id)
  if (address) return address
  throw new LoomError(
    'bad_config',
    `LOOM_LOCAL_SERVERS leaves out ${id}. Add it there, or unset the variable.`,
  )
}

function searchOf({ network, closing }: Engine, env: NodeJS.ProcessEnv, patienceMs: number): Search {
  return { fetch: network.plainFetch, env, signal: closing, patienceMs }
}

/** A broken config hides nothing that was found. Settings shows what is wrong with it. */
async function savedModels(home: string): Promise<Pick<Config, 'models'>> {
  try {
    return (await loadConfig(home)).config
  } catch (error) {
    if (hasCode(error, 'bad_config')) return { models: {} }
    throw error
  }
}

async function withSavedNames(home: string, source: Source, address: Address): Promise<Source> {
  const config = await savedModels(home)
  const models = source.models.map((found) => ({
    ...found,
    saved_as: savedName(config, { ...address, model: found.id }),
  }))
  return { ...source, models }
}

async function detectServer(engine: Engine, id: ServerId): Promise<Source[]> {
  let address: Address | undefined
  try {
    address = await serverAddress(id)
  } catch (error) {
    // A wrong OLLAMA_HOST must not hide the other servers.
    if (process.env.LOOM_LOCAL_SERVERS) throw error
    return [
      { id, label: 'Ollama', url: '', recipient: null, models: [], offers: [], problem: messageOf(error) },
    ]
  }
  if (!address) return []
  const source = await findServer(id, address, searchOf(engine, process.env, PATIENCE_MS.server))
  return source ? [await withSavedNames(engine.home, source, address)] : []
}

async function detectKey(engine: Engine, id: VendorId): Promise<Source[]> {
  const env = await wholeEnvironment()
  if (!env[VENDORS[id].keyVariable]?.trim()) return []
  const source = await askVendor(id, searchOf(engine, env, PATIENCE_MS.key))
  return [await withSavedNames(engine.home, source, vendorAddress(id))]
}

export async function detect(engine: Engine, { only }: ParsedInput<'setup.detect'>): Promise<Source[]> {
  const found = await Promise.all([
    ...(only === 'keys' ? [] : ServerId.options.map((id) => detectServer(engine, id))),
    ...(only === 'servers' ? [] : VendorId.options.map((id) => detectKey(engine, id))),
  ])
  return found.flat()
}

export async function checkKey(
  engine: Engine,
  { vendor, api_key }: ParsedInput<'setup.check_key'>,
): Promise<Source> {
  const source = await askVendor(vendor, searchOf(engine, {}, PATIENCE_MS.pastedKey), api_key)
  return withSavedNames(engine.home, source, vendorAddress(vendor))
}

export async function chooseFound(
  engine: Engine,
  { source, model, api_key }: ParsedInput<'setup.use'>,
): Promise<string> {
  if (isVendor(source)) {
    const objection = keyObjection(source, await wholeEnvironment(), api_key)
    if (objection) throw new LoomError('invalid_input', objection)
  }
  const address = isVendor(source) ? vendorAddress(source) : await requireAddress(source)
  const name = await addModel(engine, { ...address, model }, api_key)
  await updateConfig(engine.home, { default_model: name })
  return name
}

export async function pull(engine: Engine, model: string): Promise<Download> {
  if (isCloudName(model)) {
    throw new LoomError(
      'invalid_input',
      `${model} runs on Ollama's servers, so there is nothing to download. To use it there, enter it under "Add a model".`,
    )
  }
  const address = await requireAddress('ollama')
  // A config that cannot take the model should say so before the download, not after it.
  await loadConfig(engine.home)
  return engine.downloads.start(`ollama:${model}`, model, async (report, signal) => {
    await pullModel(connectionTo(address, engine.network.plainFetch), model, report, signal)
    return addModel(engine, { ...address, model, context_window: contextFor(model) })
  })
}
