/**
 * `loom [folder]` gives the app a word in this variable. The app begins a line of its output with that word once it
 * is up, and the rest of the line says what failed, if anything.
 */
export const LAUNCH_ID = 'LOOM_LAUNCH_ID'

export function launchReport(id: string, problem = ''): string {
  return `\n${id} ${problem.replace(/\s+/g, ' ')}\n`
}

/** Undefined until the whole line is there. */
export function readLaunchReport(id: string, output: string): { problem: string } | undefined {
  const problem = new RegExp(`^${id} (.*)\\r?\\n`, 'm').exec(output)?.[1]
  return problem === undefined ? undefined : { problem }
}
