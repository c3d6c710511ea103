import { descendants, field, fields, type Language, topLevel, unquoted } from '../language'

export const PYTHON: Language = {
  name: 'Python',
  grammar: 'python',
  files: ['.py', '.pyi', '.pyw'],
  interpreter: /python|\buv\b/,
  symbols: {
    class_definition: 'class',
    function_definition: 'function',
    type_alias_statement: (node) => ({ kind: 'type', name: field(node, 'left')?.text }),
    assignment(node) {
      const left = field(node, 'left')
      const named = left?.type === 'identifier' || left?.type === 'pattern_list'
      return named ? { kind: 'variable', name: left.text, data: true } : undefined
    },
  },
  scopes: ['function_definition', 'for_statement', 'while_statement', 'with_statement'],
  imports: {
    import_statement: (node) => fields(node, 'name').map((name) => (field(name, 'name') ?? name).text),
    import_from_statement: (node) => [field(node, 'module_name')?.text],
    future_import_statement: () => ['__future__'],
  },
  exports(root, symbols) {
    const lists = descendants(root, 'assignment', 'augmented_assignment', 'call').filter((node) =>
      /^__all__(\.(extend|append))?$/.test((field(node, 'left') ?? field(node, 'function'))?.text ?? ''),
    )
    const listed = lists.flatMap((list) =>
      descendants(list, 'string').flatMap((name) => unquoted(name) ?? []),
    )
    if (lists.length > 0) return listed
    return topLevel(symbols)
      .flatMap(({ name }) => name.split(/,\s*/))
      .filter((name) => !name.startsWith('_'))
  },
}
