import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

// Not import.meta.dirname: an old Node must get as far as the message about its version.
export const root = resolve(fileURLToPath(import.meta.url), '../../..')

export const outDir = resolve(root, process.env.LOOM_OUT_DIR || 'out')

/**
 * @param {...string} parts
 * @returns {string}
 */
export function inModules(...parts) {
  return join(root, 'node_modules', ...parts)
}

/**
 * @template Shape
 * @param {string} path
 * @returns {Shape}
 */
export function readJson(path) {
  return /** @type {Shape} */ (JSON.parse(readFileSync(path, 'utf8')))
}
