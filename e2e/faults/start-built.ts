import { expect, onTestFinished } from 'vitest'
import { Built, type Ended, RAW_ERROR } from './built'

/** Whatever it has started ends with the test. */
export function builtLoom(home: string, prefix?: string[]): Built {
  const built = new Built(home, prefix)
  onTestFinished(() => built.killAll())
  return built
}

/** The command failed, and said this in plain words. */
export function expectRefusal({ code, stderr }: Ended, message: RegExp, exitCode = 1): void {
  expect(stderr).toMatch(message)
  expect(stderr).not.toMatch(RAW_ERROR)
  expect(code).toBe(exitCode)
}
