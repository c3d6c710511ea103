import { join } from 'node:path'
import { root } from './paths.mjs'

/**
 * Runs a TypeScript module of the checkout, which Node 20 cannot do by itself.
 * @param {string} path
 * @returns {Promise<unknown>} Its exports.
 */
export async function importTypeScript(path) {
  const { runnerImport } = await import('vite')
  const alias = { '@shared': join(root, 'src-shared') }
  return (await runnerImport(join(root, path), { resolve: { alias } })).module
}
