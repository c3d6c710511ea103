import { availableParallelism } from 'node:os'
import { resolve } from 'node:path'
import { defineConfig } from 'vitest/config'
import { testGroups } from './scripts/lib/test-groups.mjs'

const realKeys = Object.keys(process.env).filter((name) => name.endsWith('_API_KEY'))

export const common = defineConfig({
  resolve: { alias: { '@shared': resolve(import.meta.dirname, 'src-shared') } },
  test: {
    // No test looks for model servers that it did not start, or holds a developer's real key.
    env: {
      LOOM_LOCAL_SERVERS: 'none',
      LOOM_KEEP_AWAKE: 'off',
      ...Object.fromEntries(realKeys.map((name) => [name, ''])),
    },
    // These tests spend much of their time waiting, so it takes three to keep two cores busy.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    // These limits end a hang. They are wide, so that none tests the machine's speed.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000 } },
    setupFiles: ['src-main/testing/patience.ts', 'src-main/testing/own-json.ts'],
  },
})

const { alone, together } = testGroups(import.meta.dirname)

export default defineConfig({
  test: {
    maxWorkers: common.test?.maxWorkers,
    projects: [
      { ...common, test: { ...common.test, name: 'alone', include: alone } },
      // Loading and warming up the engine anew for each file would take over a third of their time.
      { ...common, test: { ...common.test, name: 'together', include: together, isolate: false } },
    ],
  },
})
