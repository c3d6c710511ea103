/** A failure whose message says all that the user needs, so it is shown without a stack. */
export class Failure extends Error {}

/**
 * Writes to stderr, which leaves stdout to the program that is started.
 * @param {string} message
 * @returns {void}
 */
export function say(message) {
  console.error(`loom: ${message}`)
}

/**
 * @param {() => Promise<void>} script
 * @returns {Promise<void>}
 */
export async function main(script) {
  try {
    await script()
  } catch (error) {
    if (!(error instanceof Failure)) throw error
    say(error.message)
    process.exitCode = 1
  }
}
