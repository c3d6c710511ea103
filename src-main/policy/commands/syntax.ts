import { forEachChild, type SyntaxNode } from 'unbash'

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = []
  forEachChild(node, (child) => children.push(child))
  return children
}

/** Whether the body of the function `name` is a fork bomb. */
export function multiplies(node: SyntaxNode, name: string): boolean {
  const calls = (each: SyntaxNode): boolean =>
    (each.type === 'Command' && each.name?.value === name) || childrenOf(each).some(calls)
  if (node.type === 'Statement' && node.background) return calls(node)
  if (node.type === 'Pipeline' && node.commands.filter(calls).length > 1) return true
  return childrenOf(node).some((child) => multiplies(child, name))
}
