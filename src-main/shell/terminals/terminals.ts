import type { Output, ParsedInput } from '@shared/contract'
import { MAX_TERMINALS, type TerminalInfo, type TerminalSize } from '@shared/terminals'
import { LoomError, shuttingDown } from '../../errors'
import type { Log } from '../../log'
import { Terminal } from './terminal'
import { userShell } from './user-shell'

/** A page that has closed leaves its read behind. Past this many, the oldest is answered. */
const MAX_READERS = 64

/** Owns the user's terminals in this process. */
export class Terminals {
  private readonly terminals = new Map<string, Terminal>()
  private readonly ending = new Set<Promise<void>>()
  /** The reads that wait, by their reader. */
  private readonly readers = new Map<string, { hasNews(): boolean; answer(): void }>()
  private readonly log: Pick<Log, 'error'>
  private closed = false

  constructor(log: Pick<Log, 'error'>) {
    this.log = log
  }

  list(): TerminalInfo[] {
    return [...this.terminals.values()].map(({ info }) => info)
  }

  get(id: string): Terminal {
    const terminal = this.terminals.get(id)
    if (terminal) return terminal
    throw new LoomError('not_found', 'That terminal was closed, or the Loom that ran it has quit.')
  }

  /** `secrets` names the variables that the shell must not inherit. */
  async open(workspace: string, size: TerminalSize, secrets: readonly string[]): Promise<TerminalInfo> {
    const shell = await userShell(process.env, secrets)
    if (this.closed) throw shuttingDown()
    if (this.terminals.size >= MAX_TERMINALS)
      throw new LoomError('busy', `${MAX_TERMINALS} terminals are open, which is the limit. Close one first.`)
    const onError = (error: unknown): void => this.log.error('A terminal failed', error)
    const terminal = new Terminal({ workspace, shell, onError, onChange: () => this.wake() }, size)
    this.terminals.set(terminal.id, terminal)
    await terminal.start().catch((error: unknown) => {
      this.terminals.delete(terminal.id)
      throw error
    })
    return terminal.info
  }

  async busy(): Promise<Output<'terminals.busy'>['items']> {
    const all = [...this.terminals.values()]
    const programs = await Promise.all(all.map((terminal) => terminal.program()))
    return all.flatMap(({ info: { id, workspace } }, index) => {
      const command = programs[index]
      return command === undefined ? [] : [{ id, workspace, command }]
    })
  }

  async read({ reader, terminals }: ParsedInput<'terminals.read'>): Promise<Output<'terminals.read'>> {
    const isNews = ({ id, after }: (typeof terminals)[number]): boolean => {
      const info = this.terminals.get(id)?.info
      return info?.state !== 'running' || info.written !== after
    }
    const hasNews = (): boolean => this.closed || terminals.length === 0 || terminals.some(isNews)
    for (const { id, after } of terminals) this.terminals.get(id)?.acknowledge(after)
    this.readers.get(reader)?.answer()
    if (!hasNews()) await this.waitFor(reader, hasNews)
    return {
      items: terminals.filter(isNews).flatMap(({ id, after }) => this.terminals.get(id)?.read(after) ?? []),
      gone: terminals.map(({ id }) => id).filter((id) => !this.terminals.has(id)),
    }
  }

  /** Resolves once its processes have ended. */
  async end(id: string): Promise<void> {
    const ended = this.get(id).close()
    this.terminals.delete(id)
    this.ending.add(ended)
    this.wake()
    await ended
    this.ending.delete(ended)
  }

  /** Ends all terminals and reads, and starts no more. Never rejects. */
  async close(): Promise<void> {
    this.closed = true
    await Promise.all([...this.ending, ...[...this.terminals.keys()].map((id) => this.end(id))])
  }

  private waitFor(reader: string, hasNews: () => boolean): Promise<void> {
    if (this.readers.size >= MAX_READERS) this.readers.values().next().value?.answer()
    return new Promise((resolve) => {
      const answer = (): void => {
        this.readers.delete(reader)
        resolve()
      }
      this.readers.set(reader, { hasNews, answer })
    })
  }

  private wake(): void {
    for (const { hasNews, answer } of this.readers.values()) if (hasNews()) answer()
  }
}
