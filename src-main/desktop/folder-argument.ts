import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

/** The folder named on the command line. When run from a checkout, the first argument is the app itself. */
export function folderArgument(argv: string[], isCheckout: boolean): string | undefined {
  const folder = argv.slice(1).filter((argument) => !argument.startsWith('-'))[isCheckout ? 1 : 0]
  if (!folder) return undefined
  try {
    // A Linux file manager passes a URL.
    return folder.startsWith('file://') ? fileURLToPath(folder) : resolve(folder)
  } catch {
    // The window then says that there is no such folder.
    return resolve(folder)
  }
}
