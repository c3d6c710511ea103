import { CommanderError } from 'commander'
import { ERROR_TRAITS, systemCode, toLoomError } from '../errors'
import { EXIT } from './exit-codes'
import { program } from './program'
import { printable } from './terminal-text'

// A reader such as `head` may leave early, and a terminal may be closed.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (!['EPIPE', 'EIO'].includes(systemCode(error) ?? '')) throw error
  })
}

// The packaged launcher sets this for Loom alone, and not for the programs that Loom starts.
delete process.env.ELECTRON_RUN_AS_NODE

// Left to guess, commander would take the script's path for an argument when the app's binary runs this.
program.parseAsync(process.argv).catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage
    return
  }
  const { message, code } = toLoomError(error)
  process.stderr.write(`loom: ${printable(message)}\n`)
  process.exitCode = ERROR_TRAITS[code].exitCode
})
