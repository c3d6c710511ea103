import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'

/** Every entry under a folder, with its mode and bytes, for exact comparison. */
export function treeOf(folder: string, prefix = ''): Record<string, string> {
  const tree: Record<string, string> = {}
  for (const name of readdirSync(folder)) {
    const path = join(folder, name)
    const stats = lstatSync(path)
    const mode = (stats.mode & 0o777).toString(8)
    if (stats.isSymbolicLink()) tree[prefix + name] = `link ${readlinkSync(path)}`
    else if (stats.isFile()) tree[prefix + name] = `${mode} ${readFileSync(path, 'latin1')}`
    else Object.assign(tree, { [prefix + name]: `${mode} folder` }, treeOf(path, `${prefix}${name}/`))
  }
  return tree
}
