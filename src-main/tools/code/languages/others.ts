import {
  children,
  data,
  type Declaration,
  descendants,
  field,
  type Language,
  type Node,
  unquoted,
} from '../language'

/** In C, the name lies at the heart of the pointers, arrays and parameters around it. */
function declarators(node: Node): Node[] {
  const wrapped = /^(reference|parenthesized)_declarator$/.test(node.type) ? children(node).at(-1) : undefined
  const inner = field(node, 'declarator') ?? wrapped
  return inner ? [inner, ...declarators(inner)] : []
}

function declared(otherwise: string): (node: Node) => Declaration {
  return (node) => {
    const chain = declarators(node)
    const isFunction = otherwise !== 'type' && chain.at(-2)?.type === 'function_declarator'
    const kind = isFunction ? 'function' : otherwise
    return { kind, name: chain.at(-1)?.text, data: node.type !== 'function_definition' }
  }
}

const withBody =
  (kind: string) =>
  (node: Node): Declaration | undefined =>
    field(node, 'body') && { kind }

const calledWith =
  (names: string[], callee: string, argument: (node: Node) => Node | undefined) =>
  (node: Node): (string | undefined)[] =>
    names.includes(field(node, callee)?.text ?? '') ? [unquoted(argument(node))] : []

const included = (node: Node): (string | undefined)[] => [unquoted(children(node)[0])]

const headed =
  (kind: string) =>
  (node: Node): Declaration => {
    const body = children(node).at(-1)
    return { kind, body, name: node.text.slice(0, (body?.startIndex ?? 0) - node.startIndex) }
  }

const rubyMethod = (node: Node): Declaration => ({
  kind: 'method',
  body: (field(node, 'parameters') ?? field(node, 'name'))?.nextSibling,
})

// The package's PowerShell grammar is left out: once used, it keeps a core busy for seconds and holds up the exit.
export const OTHERS: Language[] = [
  {
    name: 'C and C++',
    grammar: 'cpp',
    files: ['.c', '.h', '.cc', '.cpp', '.cxx', '.hh', '.hpp', '.hxx'],
    symbols: {
      function_definition: declared('function'),
      declaration: declared('variable'),
      field_declaration: declared('field'),
      type_definition: declared('type'),
      alias_declaration: 'type',
      namespace_definition: 'namespace',
      class_specifier: withBody('class'),
      struct_specifier: withBody('struct'),
      union_specifier: withBody('union'),
      enum_specifier: withBody('enum'),
      preproc_def: 'macro',
      preproc_function_def: 'macro',
    },
    scopes: ['compound_statement'],
    imports: { preproc_include: (node) => [unquoted(field(node, 'path'))] },
  },
  {
    name: 'Ruby',
    grammar: 'ruby',
    files: ['.rb', '.rake', '.gemspec', 'rakefile'],
    interpreter: /ruby/,
    symbols: { class: 'class', module: 'module', method: rubyMethod, singleton_method: rubyMethod },
    scopes: [],
    imports: {
      call: calledWith(
        ['require', 'require_relative'],
        'method',
        (node) => children(field(node, 'arguments'))[0],
      ),
    },
  },
  {
    name: 'PHP',
    grammar: 'php',
    files: ['.php'],
    interpreter: /php/,
    symbols: {
      namespace_definition: 'namespace',
      class_declaration: 'class',
      interface_declaration: 'interface',
      trait_declaration: 'trait',
      enum_declaration: 'enum',
      function_definition: 'function',
      method_declaration: 'method',
      property_declaration: data('field', (node) => descendants(node, 'variable_name')[0]?.text),
      const_declaration: data('constant', (node) => children(children(node, 'const_element')[0])[0]?.text),
    },
    scopes: [],
    imports: {
      namespace_use_declaration: (node) => [node.text.replace(/^use\s+|;$/g, '')],
      require_expression: included,
      require_once_expression: included,
      include_expression: included,
      include_once_expression: included,
    },
  },
  {
    name: 'Bash',
    grammar: 'bash',
    files: ['.sh', '.bash'],
    interpreter: /\b(ba|da)?sh\b/,
    symbols: { function_definition: 'function' },
    scopes: [],
    imports: { command: calledWith(['source', '.'], 'name', (node) => field(node, 'argument')) },
  },
  {
    name: 'CSS',
    grammar: 'css',
    files: ['.css'],
    symbols: {
      rule_set: headed('rule'),
      media_statement: headed('rule'),
      supports_statement: headed('rule'),
      keyframes_statement: headed('rule'),
    },
    scopes: [],
    imports: { import_statement: (node) => [unquoted(descendants(node, 'string_value', 'plain_value')[0])] },
  },
]
