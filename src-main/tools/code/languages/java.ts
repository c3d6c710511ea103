import {
  children,
  data,
  type Declared,
  descendants,
  field,
  fields,
  type Language,
  namesOf,
  type Node,
} from '../language'

const TYPES = {
  class_declaration: 'class',
  interface_declaration: 'interface',
  enum_declaration: 'enum',
  record_declaration: 'record',
  method_declaration: 'method',
  constructor_declaration: 'constructor',
}

function publicTypes(_root: Node, symbols: Declared[]): string[] {
  return symbols
    .filter(({ within }) => within.every((kind) => kind === 'namespace'))
    .filter(({ node }) =>
      children(node, 'modifiers', 'modifier').some((words) =>
        words.children.some((word) => word?.type === 'public'),
      ),
    )
    .map(({ name }) => name)
}

const declarators = (node: Node): string =>
  namesOf(fields(node, 'declarator').map((each) => field(each, 'name')))

export const JAVA: Language = {
  name: 'Java',
  grammar: 'java',
  files: ['.java'],
  symbols: {
    ...TYPES,
    module_declaration: 'module',
    annotation_type_declaration: 'interface',
    annotation_type_element_declaration: 'method',
    compact_constructor_declaration: 'constructor',
    field_declaration: data('field', declarators),
    constant_declaration: data('constant', declarators),
    enum_constant: data('member'),
  },
  scopes: ['block', 'constructor_body'],
  imports: { import_declaration: (node) => [node.text.replace(/^import\s+(static\s+)?|;$/g, '')] },
  exports: publicTypes,
}

export const C_SHARP: Language = {
  name: 'C#',
  grammar: 'c-sharp',
  files: ['.cs'],
  symbols: {
    ...TYPES,
    namespace_declaration: 'namespace',
    file_scoped_namespace_declaration: 'namespace',
    struct_declaration: 'struct',
    delegate_declaration: 'type',
    local_function_statement: 'function',
    property_declaration: (node) => ({ kind: 'property', body: field(node, 'accessors') }),
    field_declaration: data('field', (node) =>
      namesOf(descendants(node, 'variable_declarator').map((each) => field(each, 'name'))),
    ),
    enum_member_declaration: data('member'),
  },
  scopes: ['block'],
  imports: { using_directive: (node) => [children(node).at(-1)?.text] },
  exports: publicTypes,
}
