import type { parse, ParserPlugin } from '@babel/parser'

type Statement = ReturnType<typeof parse>['program']['body'][number]
type Expression = Extract<Statement, { type: 'ExpressionStatement' }>['expression']
type Fields = Extract<Expression, { type: 'ObjectExpression' }>
/** Any node. Those that `Expression` lacks are of no interest here. */
type Node = { type: string } | null | undefined

const MAX_STEPS = 50

/** Stands for a value that only running the file would tell. */
const COMPUTED = Symbol('computed')

/** The values of an export's fields: text, a list of such values, undefined or COMPUTED. */
export type FieldReader = (key: string) => unknown

/** Undefined where the file plainly has no default export. Throws a SyntaxError. */
export async function readDefaultExport(
  code: string,
  isTypeScript: boolean,
): Promise<FieldReader | undefined> {
  const { parse } = await import('@babel/parser')
  const plugins: ParserPlugin[] = ['deprecatedImportAssert', ...(isTypeScript ? ['typescript' as const] : [])]
  const { body } = parse(code, { plugins, sourceType: 'unambiguous', attachComment: false }).program
  const exported = body.map(exportedBy).findLast(Boolean)
  if (!exported) return /\bexports\b/.test(code) ? () => COMPUTED : undefined
  const scope = new Scope(body)
  return (key) => scope.field(exported, key)
}

function exportedBy(statement: Statement): Node {
  if (statement.type === 'ExportDefaultDeclaration') return statement.declaration
  if (statement.type === 'TSExportAssignment') return statement.expression
  if (statement.type === 'ExportNamedDeclaration') {
    const named = statement.specifiers.find(({ exported }) => nameOf(exported) === 'default')
    return named?.type === 'ExportSpecifier' && !statement.source ? named.local : named
  }
  if (statement.type !== 'ExpressionStatement') return undefined
  const { expression } = statement
  const isExport =
    expression.type === 'AssignmentExpression' &&
    /^(module\.exports|(module\.)?exports\.default)$/.test(nameOf(expression.left))
  return isExport ? expression.right : undefined
}

/** Of a name, a quoted key or `a.b.c`. Empty for anything else. */
function nameOf(given: Node): string {
  const node = given as Expression | undefined
  if (node?.type === 'Identifier') return node.name
  if (node?.type === 'StringLiteral') return node.value
  return node?.type === 'MemberExpression' ? `${nameOf(node.object)}.${nameOf(node.property)}` : ''
}

/** Follows the constants at the top of a file. */
class Scope {
  private readonly constants = new Map<string, Node>()
  private steps = 0

  constructor(body: Statement[]) {
    for (const statement of body) {
      const declared = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement
      if (declared?.type !== 'VariableDeclaration') continue
      for (const { id, init } of declared.declarations) this.constants.set(nameOf(id), init)
    }
  }

  field(node: Node, key: string): unknown {
    this.steps = 0
    return this.fieldOf(node, key)
  }

  private fieldOf(given: Node, key: string): unknown {
    const node = this.follow(given)
    // As in defineTool({ … }) or Object.freeze({ … }).
    if (node?.type === 'CallExpression' && node.arguments.length === 1)
      return this.fieldOf(node.arguments[0], key) ?? COMPUTED
    return node?.type === 'ObjectExpression' ? this.lastOf(node, key) : COMPUTED
  }

  private lastOf({ properties }: Fields, key: string): unknown {
    for (const property of properties.toReversed()) {
      if (property.type === 'SpreadElement') {
        const value = this.fieldOf(property.argument, key)
        if (value !== undefined) return value
      } else if (property.computed) return COMPUTED
      else if (nameOf(property.key) === key)
        return property.type === 'ObjectProperty' ? this.valueOf(property.value) : COMPUTED
    }
    return undefined
  }

  private valueOf(given: Node): unknown {
    const node = this.follow(given)
    if (node?.type === 'StringLiteral') return node.value
    if (node?.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]?.value.cooked
    if (node?.type === 'ArrayExpression') {
      const items = node.elements.map((element) => this.valueOf(element))
      return items.includes(COMPUTED) ? COMPUTED : items
    }
    if (node?.type !== 'BinaryExpression' || node.operator !== '+') return COMPUTED
    const [left, right] = [this.valueOf(node.left), this.valueOf(node.right)]
    return typeof left === 'string' && typeof right === 'string' ? left + right : COMPUTED
  }

  /** Constants may name each other in a circle, so the steps are counted. */
  private follow(given: Node): Expression | undefined {
    const node = given as Expression | undefined
    switch (node?.type) {
      case 'Identifier':
        return this.steps++ < MAX_STEPS ? this.follow(this.constants.get(node.name)) : undefined
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
      case 'TSTypeAssertion':
      case 'TSNonNullExpression':
        return this.follow(node.expression)
      default:
        return node ?? undefined
    }
  }
}
