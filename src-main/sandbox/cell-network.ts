import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import type { Launch } from '../shell/enclosure'
import { Gateway, type GatewayOptions } from './gateway'
import { PortLink, PROXY_PORT } from './ports'

const MAX_HOST_PORTS = 16

/** From here on, the system hands ports out at random, to programs that nobody means to call. */
const FIRST_EPHEMERAL_PORT = 32768

/** The network of one command. `session` holds those of its session's running commands. */
export class CellNetwork {
  readonly gateway: Gateway
  readonly token = process.platform === 'linux' ? undefined : randomBytes(16).toString('hex')
  private readonly launch: Launch
  private readonly session: () => CellNetwork[]
  private link: PortLink | undefined

  constructor(launch: Launch, reach: GatewayOptions['reach'], session: () => CellNetwork[]) {
    this.launch = launch
    this.session = session
    this.gateway = new Gateway({
      reach,
      env: launch.env,
      token: this.token,
      onNote: launch.onNote,
      isOwnPort: (port) => this.sessionPorts().includes(port),
    })
  }

  /** On macOS, where a command shares the host's loopback. Resolves to the proxy's port. */
  openOnLoopback(): Promise<number> {
    return this.gateway.listener.listen({ host: '127.0.0.1', port: 0 })
  }

  /** On Linux, where it has a loopback of its own. Resolves to the host's ports that show there too. */
  async openIn(folder: string, hostPorts: number[]): Promise<{ ports: number[]; linked: boolean }> {
    const { command, background, onNote } = this.launch
    await this.gateway.listener.listen({ path: join(folder, 'proxy') })
    // Where one cannot look, it has said so itself.
    await Promise.allSettled(this.session().map(async ({ link }) => link?.refresh()))

    const onHost = hostPorts.toSorted((a, b) => a - b)
    const named = onHost.filter((port) => new RegExp(`\\b${port}\\b`).test(command))
    const wanted = new Set([...named, ...onHost.filter((port) => port < FIRST_EPHEMERAL_PORT)])
    const usable = (port: number): boolean => port >= 1024 && port !== PROXY_PORT
    const chosen = [...wanted].filter(usable).slice(0, MAX_HOST_PORTS)
    const ports = [...new Set([...this.sessionPorts().filter(usable), ...chosen])]
    if (!this.session().some(({ launch }) => launch.background)) return { ports, linked: false }

    this.link = new PortLink(folder, ports)
    await this.link.open()
    if (background)
      this.link.publish((port) => this.session().forEach(({ link }) => link?.relay(port)), onNote)
    return { ports, linked: true }
  }

  async close(): Promise<void> {
    this.gateway.close()
    await this.link?.close()
  }

  private sessionPorts(): number[] {
    return this.session().flatMap(({ link }) => link?.ports ?? [])
  }
}
