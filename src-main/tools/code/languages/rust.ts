import { children, data, field, type Language, type Node, topLevel } from '../language'

const isPublic = (node: Node): boolean => children(node, 'visibility_modifier')[0]?.text === 'pub'

function isExportedMacro(node: Node): boolean {
  let above = node.previousNamedSibling
  while (
    above &&
    (above.isExtra || above.type === 'attribute_item') &&
    !above.text.startsWith('#[macro_export')
  )
    above = above.previousNamedSibling
  return above?.type === 'attribute_item'
}

function usedNames(tree: Node | undefined): string[] {
  if (!tree || tree.isExtra) return []
  if (tree.type.endsWith('use_list')) return children(field(tree, 'list') ?? tree).flatMap(usedNames)
  const name = tree.type === 'self' ? field(tree.parent?.parent, 'path') : tree
  return [(field(name, 'alias') ?? field(name, 'name') ?? name ?? tree).text]
}

export const RUST: Language = {
  name: 'Rust',
  grammar: 'rust',
  files: ['.rs'],
  symbols: {
    function_item: 'function',
    function_signature_item: 'function',
    struct_item: (node) => ({ kind: 'struct', body: children(node, 'field_declaration_list')[0] ?? null }),
    enum_item: 'enum',
    union_item: 'union',
    trait_item: 'trait',
    mod_item: 'module',
    type_item: 'type',
    associated_type: 'type',
    macro_definition: (node) => ({ kind: 'macro', body: field(node, 'name')?.nextSibling }),
    impl_item: (node) => ({
      kind: 'impl',
      name: [field(node, 'trait'), field(node, 'type')].flatMap((part) => part?.text ?? []).join(' for '),
    }),
    const_item: data('constant'),
    static_item: data('variable'),
    field_declaration: data('field'),
    enum_variant: (node) => ({
      kind: 'member',
      body: children(node, 'field_declaration_list')[0] ?? null,
      data: true,
    }),
  },
  scopes: ['function_item'],
  imports: {
    use_declaration: (node) => [field(node, 'argument')?.text],
    extern_crate_declaration: (node) => [field(node, 'name')?.text],
  },
  exports: (root, symbols) => [
    ...topLevel(symbols)
      .filter(({ node, kind }) => (kind === 'macro' ? isExportedMacro(node) : isPublic(node)))
      .map(({ name }) => name),
    ...children(root, 'use_declaration')
      .filter(isPublic)
      .flatMap((node) => usedNames(field(node, 'argument'))),
  ],
}
