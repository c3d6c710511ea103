import { children, descendants, field, type Node, unquoted } from '../language'

const EXPORTS_OBJECT = /^(module\.)?exports$/

export function moduleExports(root: Node): string[] {
  return [
    ...descendants(root, 'export_statement')
      .filter(({ parent }) => parent?.type !== 'statement_block')
      .flatMap(exportedBy),
    ...descendants(root, 'assignment_expression').flatMap(assignedBy),
    ...descendants(root, 'call_expression').flatMap(definedBy),
  ].filter((name): name is string => name !== undefined && name !== '__esModule')
}

function exportedBy(statement: Node): (string | undefined)[] {
  const words = statement.children.map((child) => child?.type)
  const declaration = field(statement, 'declaration')
  if (words.includes('default') || words.includes('='))
    return [whole('default', declaration ?? children(statement).at(-1))]
  if (words.includes('*')) return [`* from ${unquoted(field(statement, 'source'))}`]
  if (declaration) return declaredBy(declaration)
  return [
    ...children(children(statement, 'export_clause')[0], 'export_specifier').map(
      (specifier) => field(specifier, 'alias') ?? field(specifier, 'name'),
    ),
    ...children(children(statement, 'namespace_export')[0]),
  ].map(unquoted)
}

function declaredBy(declaration: Node): (string | undefined)[] {
  if (declaration.type === 'ambient_declaration') return children(declaration).flatMap(declaredBy)
  const variables = children(declaration, 'variable_declarator')
  return (variables.length > 0 ? variables : [declaration]).flatMap((node) => boundBy(field(node, 'name')))
}

function boundBy(pattern: Node | undefined): (string | undefined)[] {
  if (!pattern?.type.endsWith('_pattern') || pattern.namedChildCount === 0) return [pattern?.text]
  const inner = field(pattern, 'value') ?? field(pattern, 'left')
  return (inner ? [inner] : children(pattern).filter(({ isExtra }) => !isExtra)).flatMap(boundBy)
}

function assignedBy(assignment: Node): (string | undefined)[] {
  const [left, right] = [field(assignment, 'left'), field(assignment, 'right')]
  if (EXPORTS_OBJECT.test(field(left, 'object')?.text ?? ''))
    return [unquoted(field(left, 'property') ?? children(left, 'string')[0])]
  if (left?.text !== 'module.exports') return []
  if (right?.type !== 'object') return [whole('module.exports', right)]
  return children(right)
    .filter(({ isExtra }) => !isExtra)
    .map((entry) => unquoted(field(entry, 'key') ?? field(entry, 'name') ?? entry))
}

/** As compilers write a re-export. */
function definedBy(call: Node): (string | undefined)[] {
  if (field(call, 'function')?.text !== 'Object.defineProperty') return []
  const [target, name] = children(field(call, 'arguments'))
  return EXPORTS_OBJECT.test(target?.text ?? '') && name?.type === 'string' ? [unquoted(name)] : []
}

function whole(label: string, value: Node | undefined): string {
  const name = value?.type === 'identifier' ? value : field(value, 'name')
  return name ? `${label} (${name.text})` : label
}
