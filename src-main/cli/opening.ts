import { fstatSync } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import type { Output } from '@shared/contract'
import { LoomError } from '../errors'
import type { Service } from '../service/service'
import { decodeText } from '../workspace/text'
import { warn } from './print'

/** The words given, or for "-" those on standard input. `usage` is how this command asks for that. */
export async function readMessage(given: string, noun: 'message' | 'goal', usage: string): Promise<string> {
  const message = given === '-' ? await readStdin() : given
  if (message.trim() === '') throw new LoomError('invalid_input', `The ${noun} is empty.`)
  if (given !== '-' && hasRedirectedInput())
    warn(`Standard input is not read. To send it, make it the ${noun} with "${usage}".`)
  return message
}

/** Throws unless a model can be set to work in this folder. */
export async function usableSettings(
  service: Service,
  workspace: string,
): Promise<Output<'settings.get'> & { default_model: string }> {
  const settings = await service.call('settings.get', { workspace })
  const { problem, warnings, default_model, config_path } = settings
  if (problem) throw new LoomError('bad_config', problem)
  for (const warning of warnings) warn(warning)
  if (default_model !== null) return { ...settings, default_model }
  const wayOut = `Add one in the app's Settings, or under "models" in ${config_path}.`
  throw new LoomError('bad_config', `No model is set up yet. ${wayOut}`)
}

/** It is not read unasked: an idle pipe would hang the turn, and a shell loop would lose its list. */
function hasRedirectedInput(): boolean {
  const input = fstatSync(0)
  return input.isFIFO() || (input.isFile() && input.size > 0)
}

async function readStdin(): Promise<string> {
  const decoded = await decodeText(await buffer(process.stdin))
  if (!decoded) throw new LoomError('invalid_input', 'Standard input is not text.')
  return decoded.text.replace(/\r?\n$/, '')
}
