import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { LoomError } from '../errors'
import { startServer } from '../server/server'
import { existingFolder } from '../service/folders'
import { EXIT } from './exit-codes'
import { warn } from './print'
import { whenAborted, withService } from './with-service'

export interface ServeOptions {
  host?: string
  port: number
  workspace?: string
}

export async function serve(options: ServeOptions): Promise<number> {
  const token = process.env.LOOM_TOKEN?.trim() || randomBytes(24).toString('base64url')
  if (options.port > 65_535) throw new LoomError('invalid_input', '--port must be between 0 and 65535.')
  if (!/^[\x20-\x7e]+$/.test(token)) throw new LoomError('invalid_input', 'LOOM_TOKEN must be plain ASCII.')
  const workspace = options.workspace === undefined ? undefined : await existingFolder(options.workspace)
  const storeWorker = join(import.meta.dirname, 'store-worker.js')

  return withService(
    { interactive: true, audience: 'window', serves: true, workspace, storeWorker },
    async (service, interrupted) => {
      const interfaceFolder = join(import.meta.dirname, '..', 'renderer')
      const server = await startServer(service, {
        host: options.host,
        port: options.port,
        token,
        interfaceFolder,
      })
      process.stdout.write(`${server.url}/#token=${encodeURIComponent(token)}\n`)
      if (server.warning) warn(server.warning)
      await whenAborted(interrupted)
      await server.close()
      return EXIT.interrupted
    },
  )
}
