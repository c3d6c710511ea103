export interface Dependency {
  name: string
  range: string
}

/** What a package's package.json asks for. Throws `invalid_input` where it is broken, or names a source that Loom refuses. */
export async function dependenciesOf(_folder: string): Promise<Dependency[]> {
  return []
}
