import { children, type Declaration, field, type Language, type Node, unquoted } from '../language'
import { moduleExports } from './javascript-exports'

const FUNCTIONS = ['arrow_function', 'function_expression', 'generator_function']
const WRAPPERS = ['parenthesized_expression', 'as_expression', 'satisfies_expression']
const TEST_CALL = /^(describe|suite|test|it)(\.(only|skip|describe|serial|concurrent|each|for)\b|$)/

/** A function or class that gets its name from where it is put. */
function holding(written: Node | undefined, name: string | undefined): Declaration | undefined {
  let value = written
  while (value && WRAPPERS.includes(value.type)) value = children(value)[0]
  if (!value || (value.type !== 'class' && !FUNCTIONS.includes(value.type))) return undefined
  return { kind: value.type === 'class' ? 'class' : 'function', name, body: field(value, 'body') }
}

function requiredBy(call: Node): string | undefined {
  if (!['require', 'import'].includes(field(call, 'function')?.text ?? '')) return undefined
  return unquoted(children(field(call, 'arguments'), 'string')[0])
}

function variable(node: Node): Declaration | undefined {
  const keyword = node.parent?.firstChild?.text
  const value = field(node, 'value')
  const held = holding(value, field(node, 'name')?.text)
  if (held) return { ...held, keyword }
  if (value?.type === 'call_expression' && requiredBy(value)) return undefined
  return { kind: keyword === 'const' ? 'constant' : 'variable', keyword, data: true }
}

function classField(node: Node): Declaration {
  const name = (field(node, 'name') ?? field(node, 'property'))?.text
  return holding(field(node, 'value'), name) ?? { kind: 'field', name }
}

function testCase(call: Node): Declaration | undefined {
  const [, word] = TEST_CALL.exec(field(call, 'function')?.text ?? '') ?? []
  const [title, ...rest] = word ? children(field(call, 'arguments')) : []
  if (!title?.type.endsWith('string') || !rest.some(({ type }) => FUNCTIONS.includes(type))) return undefined
  return { kind: 'test', name: unquoted(title), signature: `${word} ${title.text}` }
}

function member(kind: string): (node: Node) => Declaration | undefined {
  return (node) => (/^(interface|class)_body$/.test(node.parent?.type ?? '') ? { kind } : undefined)
}

const source = (node: Node): (string | undefined)[] => [unquoted(field(node, 'source'))]

const RULES: Pick<Language, 'symbols' | 'scopes' | 'imports' | 'exports'> = {
  symbols: {
    function_declaration: 'function',
    generator_function_declaration: 'function',
    function_signature: 'function',
    class_declaration: 'class',
    abstract_class_declaration: 'class',
    interface_declaration: 'interface',
    type_alias_declaration: 'type',
    enum_declaration: 'enum',
    internal_module: 'namespace',
    module: 'namespace',
    method_definition: (node) => ({ kind: 'method', data: node.parent?.type === 'object' }),
    abstract_method_signature: 'method',
    method_signature: member('method'),
    property_signature: member('field'),
    field_definition: classField,
    public_field_definition: classField,
    variable_declarator: variable,
    call_expression: testCase,
    assignment_expression: (node) => holding(field(node, 'right'), field(node, 'left')?.text),
    pair(node) {
      const held = holding(field(node, 'value'), unquoted(field(node, 'key')))
      return held && { ...held, data: true }
    },
    export_statement: (node) =>
      holding(field(node, 'value'), field(field(node, 'value'), 'name')?.text ?? 'default'),
  },
  scopes: [
    ...FUNCTIONS,
    'function_declaration',
    'generator_function_declaration',
    'method_definition',
    'for_statement',
  ],
  imports: {
    import_statement: source,
    import_require_clause: source,
    export_statement: source,
    call_expression: (node) => [requiredBy(node)],
  },
  exports: moduleExports,
}

export const JAVASCRIPT: Language[] = [
  {
    ...RULES,
    name: 'TypeScript',
    grammar: 'typescript',
    files: ['.ts', '.mts', '.cts'],
    interpreter: /\b(deno|tsx|bun)\b/,
  },
  { ...RULES, name: 'TSX', grammar: 'tsx', files: ['.tsx'] },
  {
    ...RULES,
    name: 'JavaScript',
    grammar: 'javascript',
    files: ['.js', '.jsx', '.mjs', '.cjs'],
    interpreter: /node/,
  },
]
