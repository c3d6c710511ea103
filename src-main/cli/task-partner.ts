import type { Service } from '../service/service'
import type { Partner } from './dialogue'
import { Display } from './display'
import { printJson } from './print'
import type { Printer } from './printer'
import { taskHeading } from './task-text'

const HELP = 'Type a line to steer it. /pause holds it, /resume goes on, and Ctrl+C cancels.'
const NOBODY_ASKED =
  'Nobody is asked here, so a call that needs approval is denied. See --permission-mode and --allow.'

interface Parts {
  service: Service
  printer: Printer
  json: boolean
  interactive: boolean
  begin: () => Promise<unknown>
}

/** The task of `loom run`. Its id is known from its first event, which comes before `begin` has answered. */
export function taskPartner({
  service,
  printer,
  json,
  interactive,
  begin,
}: Parts): Partner & { id(): string } {
  const display = new Display({ service, printer, json, top: 'task' })
  let task_id = ''
  let isIntroduced = json
  return {
    kind: 'task',
    begin,
    id: () => task_id,
    isTop(event) {
      if (event.type === 'turn_started') task_id ||= event.session_id
      return event.session_id === task_id
    },
    show(sighting) {
      const { event, child } = sighting
      if (json && !child && event.type === 'turn_started') printJson({ type: 'start', id: task_id })
      if (!isIntroduced && event.type === 'task') {
        isIntroduced = true
        printer.aside(taskHeading(event.task), 'bold')
        if (interactive) printer.aside(HELP)
        else if (event.task.permission_mode === 'ask') printer.aside(NOBODY_ASKED, 'yellow')
      }
      return display.show(sighting)
    },
    stop: () => service.call('tasks.cancel', { task_id }),
    say: (message) => service.call('tasks.steer', { task_id, message }),
    async command(line, answering) {
      const name = /^\/([a-z]+)$/.exec(line.trim())?.[1]
      if (name !== 'pause' && name !== 'resume')
        return name && (name === 'help' || !answering) ? [HELP] : undefined
      await service.call(`tasks.${name}`, { task_id })
      return []
    },
  }
}
