import type { MessageBody, Notice, UserBody } from '@shared/messages'
import { LoomError } from '../../errors'
import type { ProcessRuntime } from '../../processes/runtime'
import { namesOf } from '../../trust/offer'
import type { WorkspaceConfig } from '../configs'
import type { TurnHooks } from './hooks'

/** What a hook printed, for the model and in plain sight. */
function fromHook(event: string, text: string): Notice[] {
  if (text === '') return []
  return [
    {
      role: 'notice',
      text: `From a ${event} hook: ${text}`,
      for_model: `[Loom] A ${event} hook says:\n${text}`,
    },
  ]
}

export async function sessionStart(hooks: TurnHooks): Promise<Notice[]> {
  const { blocked, printed } = await hooks.run('session_start', {})
  if (blocked) throw new LoomError('blocked', `A session_start hook blocked this session: ${blocked.why}`)
  return fromHook('session_start', printed)
}

/** Runs before the message is stored, so that a blocked one leaves no trace. */
export async function userMessage(hooks: TurnHooks, { text, command }: UserBody): Promise<Notice[]> {
  const { blocked, printed } = await hooks.run('user_message', {
    message: text,
    ...(command && { command: command.name, expanded: command.sent }),
  })
  if (blocked) throw new LoomError('blocked', `A user_message hook blocked this message: ${blocked.why}`)
  return fromHook('user_message', printed)
}

export async function turnEnd(
  hooks: TurnHooks,
  fields: { turn: number; status: string; text: string },
): Promise<Notice | undefined> {
  const { blocked } = await hooks.run('turn_end', fields)
  return blocked && fromHook('turn_end', blocked.why)[0]
}

/** Said once in a session where a person can look at the folder's trust, and else in each turn. */
export function ignoredSettings(
  { trust, serversTrusted, offer }: WorkspaceConfig,
  said: readonly MessageBody[],
): Notice[] {
  const review = 'Review them in the app, or with "loom trust".'
  if (trust === 'trusted' && !serversTrusted)
    return warningUnlessSaid(`This folder's MCP servers start only once you trust them too. ${review}`, said)
  if (trust === 'empty' || trust === 'trusted') return []
  const names = namesOf(offer).join(', ')
  const why =
    trust === 'changed' ? 'they have changed since you trusted them' : 'you have not trusted the folder'
  const text = `This folder's own settings (${names || '.loom'}) are ignored, as ${why}. ${review}`
  return warningUnlessSaid(text, said)
}

/** The system text changes with the process, and the history should show from where on. */
export function processSwitch(name: string | undefined): Notice {
  return {
    role: 'notice',
    text: name ? `From here on, the process is ${name}.` : 'From here on, there is no process.',
  }
}

export function processWarnings(process: ProcessRuntime | undefined, said: readonly MessageBody[]): Notice[] {
  return process?.warnings.length ? warningUnlessSaid(process.warnings.join('\n'), said) : []
}

function warningUnlessSaid(text: string, said: readonly MessageBody[]): Notice[] {
  const isNews = !said.some((body) => body.role === 'notice' && body.text === text)
  return isNews ? [{ role: 'notice', text, warning: true }] : []
}
