import { defaultKeyVariable, isVendorHost } from './endpoint'
import type { Connection } from './model'

/** The labels of the model form in Settings. */
const FIELDS = {
  base_url: 'Server URL',
  api_key_env: 'Key variable',
  model: 'Model ID',
  context_window: 'Context window',
  api: 'API',
  headers: 'the headers in config.yaml',
}
type Key = keyof typeof FIELDS

/** A setting by the name that the user sees. */
export function setting({ name, inForm }: Connection, key: Key): string {
  return inForm ? FIELDS[key] : `models.${name}.${key}`
}

/** A setting, and where to find it. */
export function settingAndPlace(connection: Connection, key: Key): string {
  return setting(connection, key) + (connection.inForm ? '' : ' in Settings or config.yaml')
}

export function entryAdvice({ name, inForm }: Connection): string {
  return inForm
    ? `Check ${FIELDS.base_url} and ${FIELDS.model}.`
    : `Check the entry models.${name} in Settings or config.yaml.`
}

export function keyAdvice(connection: Connection): string {
  const variable = connection.config.api_key_env ?? defaultKeyVariable(connection.config)
  const other = variable ? `set the variable ${variable}` : 'name a variable that holds it'
  const place = connection.inForm ? 'API key' : 'Settings'
  return `Enter the key in ${place}, or ${other} (${setting(connection, 'api_key_env')}).`
}

const setsContext = ({ config }: Connection): boolean =>
  config.provider === 'ollama' || config.provider === 'builtin'

/** For an overflow that compaction did not cure. `isModelsLimit` says that the model has no more to give. */
export function overflowAdvice(connection: Connection, isModelsLimit: boolean): string {
  const { config } = connection
  const larger = 'Choose a model with a larger context.'
  if (isModelsLimit) return larger
  if (setsContext(connection)) {
    return `If the model allows more, raise ${setting(connection, 'context_window')}.`
  }
  return isVendorHost(config)
    ? larger
    : `${larger} If you run the server, load the model there with a larger context.`
}

export function memoryAdvice(connection: Connection): string {
  return setsContext(connection)
    ? `Lower ${setting(connection, 'context_window')}, or choose a smaller model.`
    : 'Load the model on the server with a smaller context, or choose a smaller model.'
}
