/** The variables that give git these settings, on top of those that `env` gives it. */
export function gitSettings(env: NodeJS.ProcessEnv, settings: Record<string, string>): NodeJS.ProcessEnv {
  const variables: NodeJS.ProcessEnv = {}
  let count = Number(env.GIT_CONFIG_COUNT) || 0
  for (const [key, value] of Object.entries(settings)) {
    variables[`GIT_CONFIG_KEY_${count}`] = key
    variables[`GIT_CONFIG_VALUE_${count}`] = value
    variables.GIT_CONFIG_COUNT = String(++count)
  }
  return variables
}
