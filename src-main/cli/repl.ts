import type { Service } from '../service/service'
import type { Conversation } from './conversation'
import { Dialogue, type Partner } from './dialogue'
import { Display } from './display'
import { Printer } from './printer'
import { runSlashCommand } from './slash-commands'

export interface ReplOptions {
  service: Service
  conversation: Conversation
  json: boolean
  interrupted: AbortSignal
}

export async function runRepl({ service, conversation, json, interrupted }: ReplOptions): Promise<number> {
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
    },
    stop: () => conversation.stop(),
    command: (line, answering) => runSlashCommand(conversation, line, { answering }),
    say(line, running) {
      if (running) printer.aside('The model will read that at its next step.')
      return conversation.send(line)
    },
  }
  const exitCode = await new Dialogue({ service, partner, printer, json, interrupted }).run()
  if (conversation.id) printer.aside(`To go on: loom cowork --resume ${conversation.id}`)
  return exitCode
}
