import { once } from 'node:events'
import { type AddressInfo, connect, createServer, type Socket } from 'node:net'
import { pipeline } from 'node:stream'

export interface Tunnel {
  /** The server's address, with the tunnel's port. */
  url: string
  /** While it is down, each connection is cut. */
  setDown(isDown: boolean): void
  close(): void
}

/** Forwards another local port to a server, as `ssh -L` does. */
export async function openTunnel(target: string): Promise<Tunnel> {
  const url = new URL(target)
  const port = Number(url.port)
  const sockets = new Set<Socket>()
  let down = false
  const server = createServer((socket) => {
    if (down) return void socket.destroy()
    sockets.add(socket)
    pipeline(socket, connect(port, '127.0.0.1'), socket, () => sockets.delete(socket))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  url.port = String((server.address() as AddressInfo).port)
  function setDown(isDown: boolean): void {
    down = isDown
    if (down) for (const socket of sockets) socket.destroy()
  }
  return { url: url.href, setDown, close: () => (setDown(true), void server.close()) }
}
