import { expect, test } from 'vitest'
import { tempFolder } from '../../src-main/testing/temp'
import { testGroups } from './test-groups.mjs'

test('every test file runs, and alone where it or one of its helpers changes the process', () => {
  const checkout = tempFolder({
    'src-main/a/plain.test.ts': "import './plain'\nimport { x } from './testing/calm'",
    'src-main/a/testing/calm.ts': "import { y } from './calm'",
    'src-main/a/mocking.test.ts': "vi.mock('node:dns')",
    'src-main/a/helped.test.ts': "import { x } from './testing/outer'",
    'src-main/a/testing/outer.ts': "import { y } from './inner'",
    'src-main/a/testing/inner.ts': "vi.stubEnv('HOME', '')",
    'src-renderer/view.test.tsx': '',
    'e2e/model-server/index.ts': '',
    'scripts/script.test.ts': '',
  })
  expect(testGroups(checkout)).toEqual({
    alone: ['src-main/a/helped.test.ts', 'src-main/a/mocking.test.ts', 'src-renderer/view.test.tsx'],
    together: ['src-main/a/plain.test.ts', 'scripts/script.test.ts'],
  })
})
