import { messageOf } from '../../errors'
import type { Service } from '../../service/service'
import { personIsThere } from '../confirm'
import { Dialogue } from '../follow/dialogue'
import { Display } from '../follow/display'
import type { Partner } from '../follow/partner'
import { Printer } from '../follow/printer'
import { activeLines, badgeOf } from '../processes/process-text'
import { askingOf, taskPartner } from '../tasks/task-partner'
import type { Conversation } from './conversation'
import { completeSlashCommand, runSlashCommand } from './slash-commands'

export interface ReplOptions {
  service: Service
  conversation: Conversation
  json: boolean
  interrupted: AbortSignal
  /** By --permission-mode. */
  modeIsGiven: boolean
}

export async function runRepl({
  service,
  conversation,
  json,
  interrupted,
  modeIsGiven,
}: ReplOptions): Promise<number> {
  const interactive = personIsThere() && !json
  const printer = new Printer({ asides: json ? process.stderr : process.stdout, streams: true })
  const display = new Display({ service, printer, json, top: 'conversation' })
  const partner: Partner = {
    kind: 'conversation',
    isTop: (event) => event.session_id === conversation.id,
    show: (sighting) => display.show(sighting),
    async begin() {
      const { workspace, choices } = conversation
      const sandbox = await service.call('sandbox.status', { workspace })
      printer.aside(
        `Loom in ${workspace} · ${choices.model} · ${choices.permission_mode} mode · sandbox ${sandbox.state} · /help`,
      )
      if (sandbox.state === 'unavailable') printer.aside(sandbox.detail, 'yellow')
      const active = await conversation.activeProcess()
      if (active.name !== null)
        for (const line of activeLines(active)) printer.aside(line, active.problem ? 'yellow' : 'dim')
    },
    // The window or another terminal may have switched the process since.
    async badge() {
      try {
        return interactive ? badgeOf(await conversation.activeProcess()) : ''
      } catch (error) {
        for (const line of messageOf(error).split('\n')) printer.aside(line, 'red')
        return ''
      }
    },
    stop: () => conversation.stop(),
    async command(line, moment) {
      const reply = await runSlashCommand(conversation, line, moment)
      if (reply === undefined || Array.isArray(reply)) return reply
      const begin = (): Promise<unknown> =>
        service.call('tasks.create', { ...reply, ...askingOf(interactive, modeIsGiven) })
      // Unless it prints JSON, a conversation in a pipe takes its next lines as the answers.
      return taskPartner({ service, printer, json, interactive: !json, begin })
    },
    complete: (line) => completeSlashCommand(conversation, line),
    say(line, running) {
      if (running) printer.aside('The model will read that at its next step.')
      return conversation.send(line)
    },
  }
  const exitCode = await new Dialogue({ service, partner, printer, json, interrupted }).run()
  if (conversation.id) printer.aside(`To go on: loom cowork --resume ${conversation.id}`)
  return exitCode
}
