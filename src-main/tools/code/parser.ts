import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import type * as TreeSitter from '@vscode/tree-sitter-wasm'
import type { Node } from './language'

const PACKAGE = '@vscode/tree-sitter-wasm'
// The build declares a `require` of its own.
const modules = createRequire(import.meta.url)
// A UMD bundle, whose names an import cannot see.
const { Language, Parser } = modules(PACKAGE) as typeof TreeSitter

const grammars = new Map<string, Promise<TreeSitter.Language>>()
let ready: Promise<void> | undefined

async function load(grammar: string): Promise<TreeSitter.Language> {
  await (ready ??= Parser.init({ locateFile: (file) => modules.resolve(`${PACKAGE}/wasm/${file}`) }))
  return Language.load(await readFile(modules.resolve(`${PACKAGE}/wasm/tree-sitter-${grammar}.wasm`)))
}

/** The tree lives in memory that no collector frees, and only for as long as `read` runs. */
export async function withTree<T>(grammar: string, text: string, read: (root: Node) => T): Promise<T> {
  const loading = grammars.get(grammar) ?? load(grammar)
  grammars.set(grammar, loading)
  const language = await loading
  const parser = new Parser()
  let tree: TreeSitter.Tree | null = null
  try {
    tree = parser.setLanguage(language).parse(text)
    if (!tree) throw new Error('The parser gave no result.')
    return read(tree.rootNode)
  } finally {
    tree?.delete()
    parser.delete()
  }
}
