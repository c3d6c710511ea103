import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { withPlainExports } from './cached-entries.mjs'

const exported = (name: string) =>
  `Object.defineProperty(exports, "${name}", {\n\tenumerable: true,\n\tget: function() {\n\t\treturn ${name};\n\t}\n});`

test('an export loses its getter only if it never changes', () => {
  const code = [
    'var fixed = 1;\nvar late;\nvar count = 0;\nvar cached;\nvar part;\nvar half = 8;',
    'function change() {\n\tlate = 2;\n\t++count;\n\tcached ??= 3;\n\t({part} = {part: 5});\n\thalf /= 2;\n}',
    ...['fixed', 'late', 'count', 'cached', 'part', 'half', 'change'].map(exported),
  ].join('\n')
  const exports: { change?: () => void } = {}
  runInNewContext(withPlainExports(code), { exports })
  exports.change!()
  expect(exports).toMatchObject({ fixed: 1, late: 2, count: 1, cached: 3, part: 5, half: 4 })
  expect(Object.getOwnPropertyDescriptor(exports, 'fixed')).toHaveProperty('value', 1)
})
