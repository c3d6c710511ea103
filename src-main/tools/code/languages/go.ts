import {
  children,
  data,
  type Declaration,
  field,
  fields,
  type Language,
  namesOf,
  type Node,
  topLevel,
  unquoted,
} from '../language'

const names = (node: Node): string => namesOf(fields(node, 'name'))

function namedType(node: Node): Declaration {
  const type = field(node, 'type')
  if (type?.type === 'struct_type') return { kind: 'struct', keyword: 'type', body: children(type)[0] }
  if (type?.type === 'interface_type') return { kind: 'interface', keyword: 'type', body: type.child(1) }
  return { kind: 'type', keyword: 'type' }
}

export const GO: Language = {
  name: 'Go',
  grammar: 'go',
  files: ['.go'],
  symbols: {
    function_declaration: 'function',
    method_declaration: 'method',
    method_elem: data('method'),
    type_spec: namedType,
    type_alias: namedType,
    field_declaration: data('field', (node) => names(node) || field(node, 'type')?.text),
    const_spec: (node) => ({ kind: 'constant', keyword: 'const', name: names(node), data: true }),
    var_spec: (node) => ({ kind: 'variable', keyword: 'var', name: names(node), data: true }),
  },
  scopes: ['function_declaration', 'method_declaration', 'func_literal'],
  imports: { import_spec: (node) => [unquoted(field(node, 'path'))] },
  exports: (_root, symbols) =>
    topLevel(symbols).flatMap(({ node, name }) => {
      const [receiver] = field(node, 'receiver')?.descendantsOfType('type_identifier') ?? []
      return name
        .split(', ')
        .filter((each) => /^\p{Lu}/u.test(each))
        .map((each) => (receiver ? `${receiver.text}.${each}` : each))
        .filter((each) => /^\p{Lu}/u.test(each))
    }),
}
