import type { Socket } from 'node:net'
import { join } from 'node:path'
import { messageOf } from '../errors'
import { smallText } from './disk'
import { Listener } from './listener'
import { listeningPorts } from './listening-ports'

/** In the sandbox's own network, where no other program has a port. */
export const PROXY_PORT = 13128

const LOOK_INTERVAL_MS = 400
const MAX_PORTS = 16

/**
 * Loom's side of relays.sh. It opens a background command's ports on the host's loopback, and in the session's
 * other sandboxes. Loom only ever listens: a socket that a command could replace might lead anywhere.
 */
export class PortLink {
  /** Ports that lead out of the sandbox. */
  private readonly relayed: Set<number>
  private readonly folder: string
  private readonly served = new Map<number, Listener[]>()
  private readonly control = new Listener((socket) => this.connected(socket))
  private readonly early: string[] = []
  private orders: Socket | undefined
  private look = (): Promise<void> => Promise.resolve()
  private looking = Promise.resolve()
  private timer: NodeJS.Timeout | undefined
  private closed = false

  constructor(folder: string, relayed: number[]) {
    this.folder = folder
    this.relayed = new Set(relayed)
  }

  get ports(): number[] {
    return [...this.served].filter(([, listeners]) => listeners.length > 0).map(([port]) => port)
  }

  async open(): Promise<void> {
    await this.control.listen({ path: join(this.folder, 'orders') })
  }

  relay(port: number): void {
    if (this.relayed.has(port) || this.served.has(port)) return
    this.relayed.add(port)
    this.order(`relay ${port}`)
  }

  /** From now on, follows what the command listens on. */
  publish(onPort: (port: number) => void, onNote: (note: string) => void): void {
    this.look = async () => {
      const pid = /"child-pid": *(\d+)/.exec((await smallText(join(this.folder, 'info'))) ?? '')?.[1]
      const found = pid ? await listeningPorts(pid) : new Map<number, string>()
      for (const port of this.served.keys()) if (!found.has(port)) this.withdraw(port)
      for (const [port, target] of found) {
        const known = port === PROXY_PORT || this.relayed.has(port) || this.served.has(port)
        if (known || this.closed || this.served.size >= MAX_PORTS) continue
        await this.serve(port, target).then(
          () => onPort(port),
          (error: unknown) => onNote(`[Port ${port} is open only inside the sandbox: ${messageOf(error)}.]`),
        )
      }
    }
    const again = (): void => {
      if (!this.closed)
        this.timer = setTimeout(() => void this.refresh().then(again, giveUp), LOOK_INTERVAL_MS)
    }
    const giveUp = (error: unknown): void =>
      onNote(`[New ports will be open only inside the sandbox: ${messageOf(error)}.]`)
    again()
  }

  refresh(): Promise<void> {
    this.looking = this.looking.then(this.look, this.look)
    return this.looking
  }

  async close(): Promise<void> {
    this.closed = true
    clearTimeout(this.timer)
    await Promise.allSettled([this.looking])
    this.control.close()
    for (const port of this.served.keys()) this.withdraw(port)
  }

  private async serve(port: number, target: string): Promise<void> {
    const callers: Socket[] = []
    const inside = new Listener((socket) => splice(socket, callers.shift()))
    const outside = new Listener((socket) => {
      callers.push(socket)
      this.order(`serve ${port} ${target}`)
    })
    this.served.set(port, [inside, outside])
    try {
      await inside.listen({ path: join(this.folder, `port-${port}`) })
      await outside.listen({ host: '127.0.0.1', port })
    } catch (error) {
      this.withdraw(port)
      this.served.set(port, [])
      throw error
    }
  }

  private withdraw(port: number): void {
    for (const listener of this.served.get(port) ?? []) listener.close()
    this.served.delete(port)
  }

  private order(line: string): void {
    if (this.orders) this.orders.write(`${line}\n`)
    else this.early.push(line)
  }

  private connected(socket: Socket): void {
    this.orders = socket
    for (const line of this.early.splice(0)) this.order(line)
  }
}

function splice(one: Socket, other: Socket | undefined): void {
  if (!other || other.destroyed) return void one.destroy()
  one.pipe(other).pipe(one)
  one.on('close', () => other.destroySoon())
  other.on('close', () => one.destroySoon())
}
