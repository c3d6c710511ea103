import { existsSync } from 'node:fs'
import { symlink, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { stringify } from 'yaml'
import type { ModelConfig } from '@shared/settings'
import { configPath, loadConfig } from '../src-main/config/config'
import { readKeyFile, writeKeyFile } from '../src-main/config/key-file'
import { parseSource } from '../src-main/runner/source'
import { chooseModel } from '../src-main/service/model-access'

/** All else that needs approval is refused: other commands, a command's network, and paths outside the workspace. */
const PERMISSIONS = {
  mode: 'auto-edit',
  sandbox: 'required',
  allow: ['shell_execute(node *)', 'shell_execute(npm test *)', 'shell_execute(npm run *)'],
  deny: ['web_fetch', 'web_search'],
}

/** Fills `home` with one of the user's models and its key. The user's hooks, rules and history stay out of it. */
export async function borrowModel(
  usersHome: string,
  home: string,
  wanted: string | undefined,
): Promise<{ name: string; config: ModelConfig }> {
  const { config: users } = await loadConfig(usersHome)
  const { name, config } = chooseModel(users, wanted)
  const isBuiltin = config.provider === 'builtin'
  const model = isBuiltin ? parseSource(config.model, usersHome).file : config.model
  // The others are named only so that their keys stay hidden from commands. With every role, this one serves alone.
  const models = { ...users.models, [name]: { ...config, model, roles: undefined } }
  const { web, spending_limit } = users
  const own = { default_model: name, models, web, spending_limit, permissions: PERMISSIONS }
  await writeFile(configPath(home), stringify(own))

  const keys = (await readKeyFile(join(usersHome, 'keys.json'))).filter((key) => key.name === name)
  await writeKeyFile(join(home, 'keys.json'), keys)
  const runner = join(usersHome, 'runner')
  if (isBuiltin && existsSync(runner)) await symlink(runner, join(home, 'runner'), 'junction')
  return { name, config }
}
