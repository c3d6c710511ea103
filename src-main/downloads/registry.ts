import { readFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { unlessCode } from '../workspace/paths'
import { decodeText } from '../workspace/text'
import { type Server, serverAt } from './http'
import type { Job } from './job'

export const PUBLIC_REGISTRY = 'https://registry.npmjs.org'

/** Gives the registry for a package's name, as npm would from the environment and the user's own .npmrc. */
export async function registries({ env, fetch }: Job): Promise<(name: string) => Server> {
  const variable = (key: string): string | undefined =>
    (env[`npm_config_${key}`] || env[`NPM_CONFIG_${key.toUpperCase()}`])?.trim()
  const settings = await readNpmrc(variable('userconfig') ?? join(homedir(), '.npmrc'), env)
  const usual = variable('registry') || settings.get('registry') || PUBLIC_REGISTRY
  return (name) => {
    const address = settings.get(`${name.split('/')[0]}:registry`) || usual
    const place = `${address.replace(/^https?:|\/+$/gi, '')}/`
    const [, token] =
      [...settings]
        .filter(([key]) => /^\/\/.*\/:_authToken$/.test(key) && place.startsWith(key.replace(/:_\w+$/, '')))
        .sort(([a], [b]) => b.length - a.length)[0] ?? []
    return serverAt(address, 'npm_config_registry', fetch, token)
  }
}

async function readNpmrc(path: string, env: NodeJS.ProcessEnv): Promise<Map<string, string>> {
  const bytes = await unlessCode(readFile(path), ['ENOENT', 'ENOTDIR'])
  const text = (bytes && (await decodeText(bytes))?.text) ?? ''
  const lines = [...text.matchAll(/^[ \t]*([^\s=#;]+)[ \t]*=[ \t]*["']?([^\s"']*)/gm)]
  return new Map(
    lines.map(([, key = '', value = '']) => [
      key,
      value.replace(/\$\{(\w+)\}/g, (_, name: string) => env[name] ?? ''),
    ]),
  )
}
