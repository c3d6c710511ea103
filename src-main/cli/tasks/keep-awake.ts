import { spawn } from 'node:child_process'
import { parse } from 'node:path'
import { isAtWork } from '@shared/activity'
import { systemCode } from '../../errors'
import type { Service } from '../../service/service'
import { systemProgram } from '../../shell/shell'
import { flatten } from '../../workspace/lines'
import { warn } from '../print'

/** ES_CONTINUOUS with ES_SYSTEM_REQUIRED, which holds while this thread lives. */
const IN_POWERSHELL = [
  `$power = Add-Type -Name Power -Namespace Loom -PassThru -MemberDefinition '[DllImport("kernel32.dll")] public static extern uint SetThreadExecutionState(uint flags);'`,
  '$null = $power::SetThreadExecutionState([uint32]2147483649)',
  '$null = [Console]::In.ReadToEnd()',
].join('\n')

/** Each keeps the computer awake until its input ends, as it does when Loom dies, however that happens. */
function holderCommand(): [program: string, args: string[]] {
  if (process.platform === 'darwin') return ['caffeinate', ['-i', 'cat']]
  if (process.platform !== 'win32')
    return ['systemd-inhibit', ['--what=idle:sleep', '--who=Loom', '--why=A task is running', 'cat']]
  const script = Buffer.from(IN_POWERSHELL, 'utf16le').toString('base64')
  const powershell = systemProgram('WindowsPowerShell', 'v1.0', 'powershell.exe')
  return [powershell, ['-NoProfile', '-NonInteractive', '-InputFormat', 'None', '-EncodedCommand', script]]
}

/** Holds off sleep while a task of this process is at work. Gives the function that ends this. */
export function keepAwake(service: Service): () => void {
  const working = new Set<string>()
  let release: (() => void) | undefined
  let isPossible = process.env.LOOM_KEEP_AWAKE !== 'off'

  function giveUp(reason?: string): void {
    if (isPossible && reason) warn(`The computer may go to sleep during the task. ${reason}`)
    isPossible = false
  }

  function letSleep(): void {
    release?.()
    release = undefined
  }

  service.subscribe((event) => {
    if (event.type !== 'task' && event.type !== 'turn_ended') return
    if (event.type === 'task' && !event.task.elsewhere && isAtWork(event.task)) working.add(event.task.id)
    else working.delete(event.session_id)
    if (working.size === 0) letSleep()
    else if (isPossible) release ??= hold(giveUp)
  })
  return letSleep
}

function hold(giveUp: (reason?: string) => void): () => void {
  const [program, args] = holderCommand()
  // Not in the workspace, where a relative entry of PATH could find a program that a model wrote.
  const cwd = parse(process.execPath).root
  const holder = spawn(program, args, { cwd, stdio: ['pipe', 'ignore', 'pipe'], windowsHide: true })
  let complaint = ''
  holder.stderr.setEncoding('utf8').on('data', (text: string) => (complaint += text))
  holder.on('error', (error) => giveUp(systemCode(error) === 'ENOENT' ? undefined : error.message))
  holder.on('close', (code) => {
    if (code) giveUp(`${program} failed: ${flatten(complaint)}`)
  })
  return () => {
    holder.removeAllListeners('close').unref()
    holder.stdin.destroy()
    holder.stderr.destroy()
  }
}
