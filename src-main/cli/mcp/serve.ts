import { Writable } from 'node:stream'
import { LoomError } from '../../errors'
import { mcpDepth } from '../../mcp-depth'
import { serveMcp } from '../../server/mcp/server'
import { existingFolder } from '../../service/folders'
import type { Service } from '../../service/service'
import type { WorkOptions } from '../commands/options'
import { EXIT } from '../exit-codes'
import { commandLineRef } from '../processes/process-ref'
import { whenAborted, withService } from '../with-service'

/** One Loom may hand work to another, which hands it on to none. */
const MAX_DEPTH = 1

/** Serves until the input ends or a signal comes. Closing the engine stores the running tasks as interrupted. */
export async function mcpServe(options: WorkOptions): Promise<number> {
  if (mcpDepth() > MAX_DEPTH)
    throw new LoomError(
      'bad_config',
      'This Loom was started as the MCP server of a Loom that is itself one, which could go on without end. Remove "loom mcp-serve" from the MCP servers of the Loom that serves.',
    )
  const { model, permissionMode: mode, allow = [], deny = [] } = options
  const workspace = await existingFolder(options.workspace ?? '.')
  const named = options.process && (await commandLineRef(options.process, workspace))
  const flags = { workspace, isConfined: options.workspace !== undefined, model, process: named, mode }
  if (process.stdin.isTTY)
    process.stderr.write('This waits for an MCP client on standard input. Press Ctrl+C to stop.\n')

  const ended = new AbortController()
  let opened: Promise<Service> | undefined
  let served: Promise<number> = Promise.resolve(EXIT.done)

  /** A start that failed is tried anew by the next call, as the user may have fixed the cause. */
  function engine(interactive: boolean): Promise<Service> {
    ended.signal.throwIfAborted()
    return (opened ??= new Promise((resolve, reject) => {
      let isOpen = false
      served = withService({ interactive, rules: { allow, deny } }, async (service, interrupted) => {
        isOpen = true
        resolve(service)
        await whenAborted(AbortSignal.any([interrupted, ended.signal]))
        await server.close()
        return interrupted.aborted ? EXIT.interrupted : EXIT.done
      }).catch((error: unknown) => {
        if (isOpen) throw error
        opened = undefined
        reject(error)
        return EXIT.failed
      })
    }))
  }

  const server = serveMcp({
    flags,
    engine,
    input: process.stdin,
    output: takeStdout(),
    onClose: () => ended.abort(),
  })
  await whenAborted(ended.signal)
  process.stdin.destroy()
  return served
}

/** From now on, whatever else writes to stdout, such as a library or a thread, writes to stderr. */
function takeStdout(): Writable {
  const { stdout, stderr } = process
  const write = stdout.write.bind(stdout)
  stdout.write = stderr.write.bind(stderr)
  const output = new Writable({ write: (chunk: Buffer, _encoding, done) => void write(chunk, done) })
  // Each message that waits for a slow client listens on it.
  return output.setMaxListeners(0)
}
