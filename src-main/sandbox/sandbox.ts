import { LoomError, messageOf } from '../errors'
import type { Enclose } from '../shell/enclosure'
import type { Cells, Occupant } from './cells'
import { type Probe, probe } from './probe'

/** The system's sandbox for commands. One engine has one. */
export class Sandbox {
  private probed: Promise<Probe> | undefined
  private cells: Promise<Cells> | undefined

  /** Why commands cannot be sandboxed here, and the way to get that. Undefined where they can. */
  async problem(): Promise<string | undefined> {
    const found = await this.probe()
    return 'problem' in found ? found.problem : undefined
  }

  /** The way into a sandbox of its own for one command. */
  enclosing(occupant: Occupant): Enclose {
    return async (launch) => {
      try {
        const found = await this.probe()
        if ('problem' in found) throw new Error(found.problem)
        this.cells ??= import('./cells').then(({ Cells }) => new Cells(found))
        return await (await this.cells).open(occupant, launch)
      } catch (error) {
        const message = `The command did not run, because its sandbox could not be set up. ${messageOf(error)}`
        throw new LoomError('tool_failed', message, { cause: error })
      }
    }
  }

  /** Cuts every command off from the network. Their owners end the commands. */
  async close(): Promise<void> {
    await (await this.cells)?.close()
  }

  private probe(): Promise<Probe> {
    return (this.probed ??= probe(process.env))
  }
}
