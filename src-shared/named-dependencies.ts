import type { PackageReview } from './packages'

/** What process.yaml lists as a dependency, and package.json does not have Loom install. */
export function onlyNamed({ definition, dependencies }: PackageReview): string[] {
  const installed = new Set(dependencies.map(({ name }) => name))
  return definition.dependencies.filter((entry) => !installed.has(/^@?[^\s@<>=^~]*/.exec(entry)?.[0] ?? ''))
}
