import { compactionInWords } from '@shared/context-words'
import type { LoomEvent, Retry } from '@shared/events'
import { learnedInWords } from '@shared/lessons'
import { type MessageBody, type Notice, type Outcome, textOf, type ToolResult } from '@shared/messages'
import { counted } from '@shared/words'
import { oneLine, paint, printable, type Style } from '../terminal-text'
import { jsonEventOf } from './json-events'

const { stdout, stderr } = process

const OUTCOMES: Record<Outcome, string> = {
  ok: '',
  error: ' (failed)',
  denied: ' (denied)',
  not_run: ' (not run)',
  interrupted: ' (interrupted)',
}

export function resultInWords({ outcome, summary, details }: ToolResult): string {
  const counts = details?.type === 'diff' ? ` +${details.diff.added} −${details.diff.removed}` : ''
  return `${outcome === 'ok' ? '✓' : '✗'} ${summary}${counts}${OUTCOMES[outcome]}`
}

export function retryInWords({ reason, delay_ms }: Retry): string {
  return `${reason} Starting over in ${Math.ceil(delay_ms / 1000)} s.`
}

export function printJsonEvent(event: LoomEvent): void {
  const line = jsonEventOf(event)
  if (line) stdout.write(`${JSON.stringify(line)}\n`)
  const body = event.type === 'message' ? event.message.body : undefined
  if (body?.role === 'notice' && body.warning) stderr.write(`loom: ${printable(body.text)}\n`)
  if (event.type === 'turn_ended' && event.error) stderr.write(`loom: ${printable(event.error.message)}\n`)
}

/** Prints a turn for people: the model's words to stdout, and all else to `asides`. */
export class Printer {
  private readonly asides: NodeJS.WriteStream
  /** A pipe cannot take back the text of a reply that starts over, so it gets each reply whole. */
  private readonly streams: boolean
  private open: { stream: NodeJS.WriteStream; kind: string } | undefined

  constructor({ asides, streams }: { asides: NodeJS.WriteStream; streams: boolean }) {
    this.asides = asides
    this.streams = streams
  }

  print(event: LoomEvent): void {
    switch (event.type) {
      case 'text':
        if (this.streams) this.flow(stdout, 'text', printable(event.delta))
        return
      case 'thinking':
        if (this.streams) this.flow(this.asides, 'thinking', this.dim(printable(event.delta)))
        return
      case 'retry':
        return this.aside(retryInWords(event), 'yellow')
      case 'activity':
        return this.aside(event.text)
      case 'tool_started':
        return this.aside(`● ${event.title}`, 'cyan')
      case 'tool_output':
        for (const line of event.delta.split('\n').slice(0, -1)) this.aside(`  │ ${line}`)
        return
      case 'message':
        return this.printMessage(event.message.body)
      case 'learned':
        for (const text of event.texts) this.aside(learnedInWords(text))
        return
      case 'snapshot':
        if (event.status.problem) this.aside(event.status.problem, 'yellow')
        return
      case 'turn_ended':
        if (event.error) this.line(paint(stderr, 'red', `loom: ${printable(event.error.message)}`), stderr)
        else if (event.status === 'interrupted') this.aside('Stopped.', 'yellow')
        return
      default:
    }
  }

  aside(text: string, style: Style = 'dim'): void {
    this.line(paint(this.asides, style, oneLine(text)), this.asides)
  }

  private endLine(): void {
    this.open?.stream.write('\n')
    this.open = undefined
  }

  private printMessage(body: MessageBody): void {
    if (body.role === 'tool') this.printResult(body)
    if (body.role === 'notice' && !body.error) this.printNotice(body)
    if (body.role !== 'assistant') return
    if (!this.streams && textOf(body).trim() !== '') this.line(printable(textOf(body)).trimEnd(), stdout)
    this.endLine()
    if (body.stop === 'length') this.aside('The reply reached the token limit.', 'yellow')
    else if (body.stop === 'refused') this.aside('The model declined to answer.', 'yellow')
    else if (body.stop === 'end' && body.parts.length === 0) this.aside('The reply was empty.', 'yellow')
  }

  private printNotice({ text, warning, compaction }: Notice): void {
    if (compaction) this.aside(`${compactionInWords(compaction)}.`)
    if (warning) for (const line of text.split('\n')) this.aside(line, 'yellow')
    else if (!compaction) this.aside(text)
  }

  private printResult(result: ToolResult): void {
    const { outcome, details, text, recorded } = result
    const ok = outcome === 'ok'
    this.aside(resultInWords(result), ok ? 'green' : 'red')
    if (recorded?.changes) this.aside(`  ${counted(recorded.changes, 'change')} seen during this call`)
    for (const line of recorded?.not_covered ?? []) this.aside(`  ${line}`, 'yellow')
    const explains = details?.type === 'todos' || (!ok && details?.type !== 'command')
    if (explains) for (const line of text.split('\n').slice(0, 20)) this.aside(`  ${line}`)
  }

  private flow(stream: NodeJS.WriteStream, kind: string, text: string): void {
    if (this.open?.kind !== kind) this.endLine()
    stream.write(text)
    this.open = { stream, kind }
  }

  private line(text: string, stream: NodeJS.WriteStream): void {
    this.endLine()
    stream.write(`${text}\n`)
  }

  private dim(text: string): string {
    return paint(this.asides, 'dim', text)
  }
}
