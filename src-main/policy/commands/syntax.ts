import { forEachChild, type SyntaxNode } from 'unbash'

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = []
  forEachChild(node, (child) => children.push(child))
  return children
}

/** About how many substitutions hold one another. Brackets in quotes count too. */
export function nestingOf(code: string): number {
  let [depth, deepest] = [0, 1]
  for (const [mark] of code.matchAll(/[$<>]\(|\)/g)) {
    depth = mark === ')' ? Math.max(depth - 1, 0) : depth + 1
    deepest = Math.max(deepest, depth)
  }
  return deepest
}

/** Whether the body of the function `name` is a fork bomb. */
export function multiplies(node: SyntaxNode, name: string): boolean {
  const calls = (each: SyntaxNode): boolean =>
    (each.type === 'Command' && each.name?.value === name) || childrenOf(each).some(calls)
  if (node.type === 'Statement' && node.background) return calls(node)
  if (node.type === 'Pipeline' && node.commands.filter(calls).length > 1) return true
  return childrenOf(node).some((child) => multiplies(child, name))
}
