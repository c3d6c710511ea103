/** The ways in which a server departs from the usual request, each learnt from the words of its refusal. */
export class Quirks<Name extends string> {
  readonly #signs: readonly (readonly [Name, RegExp])[]
  readonly #known = new Set<Name>()

  constructor(signs: readonly (readonly [Name, RegExp])[]) {
    this.#signs = signs
  }

  has(name: Name): boolean {
    return this.#known.has(name)
  }

  /** Each quirk is learnt once, which bounds the retries. */
  learn(refusal: string): boolean {
    const found = this.#signs.find(([name, sign]) => !this.#known.has(name) && sign.test(refusal))
    if (found) this.#known.add(found[0])
    return found !== undefined
  }
}
