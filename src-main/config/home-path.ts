import { homedir } from 'node:os'
import { join, resolve } from 'node:path'

export function loomHome(env: NodeJS.ProcessEnv = process.env): string {
  const chosen = env.LOOM_HOME
  if (!chosen?.trim()) return join(homedir(), '.loom')
  // Launchers and .env files pass a tilde on as it is.
  return resolve(chosen.replace(/^~(?=$|[\\/])/, () => homedir()))
}
