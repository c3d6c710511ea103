import { loginEnvironment } from '../shell/environment'

/** Loom's own variables, and those that only the login shell has. */
export async function wholeEnvironment(): Promise<NodeJS.ProcessEnv> {
  return { ...(await loginEnvironment()), ...process.env }
}
