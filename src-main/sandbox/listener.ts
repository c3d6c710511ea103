import { once } from 'node:events'
import { createServer, type ListenOptions, type Server, type Socket } from 'node:net'

/** A server that ends its connections with itself. They start paused. */
export class Listener {
  private readonly server: Server
  private readonly sockets = new Set<Socket>()

  constructor(onSocket: (socket: Socket) => void) {
    this.server = createServer({ allowHalfOpen: true, pauseOnConnect: true }, (socket) => {
      this.sockets.add(socket)
      // A broken connection shows at its other end, to the program that made it.
      socket.on('error', () => socket.destroy()).on('close', () => this.sockets.delete(socket))
      onSocket(socket)
    })
  }

  /** Resolves to the port, or to 0 for a Unix socket. */
  async listen(address: ListenOptions): Promise<number> {
    await once(this.server.listen(address), 'listening')
    // A connection that cannot be accepted, too, fails for the program that made it.
    this.server.on('error', () => undefined)
    const bound = this.server.address()
    return typeof bound === 'object' && bound ? bound.port : 0
  }

  close(): void {
    this.server.close()
    for (const socket of this.sockets) socket.destroy()
  }
}
