const SYLLABLES =
  'ta re on in er al en st or de co ma li ne ro se pa un ti ca mo ve di lo pre ex ble ing'.split(' ')
const COMMON =
  'the to of and in is it for that with this file test return const value error import from'.split(' ')
const VOCABULARY = 200_000

/** Text whose words are as unevenly frequent as a language's. It is the same in each run. */
export class Words {
  private state = 1

  word(): string {
    const rank = Math.floor(VOCABULARY ** this.random()) - 1
    let word = ''
    for (let rest = rank + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length))
      word += SYLLABLES[rest % SYLLABLES.length]
    return COMMON[rank] ?? word
  }

  prose(length: number): string {
    return this.fill(length, () => `${this.word()}${this.random() < 0.08 ? '.\n' : ' '}`)
  }

  code(length: number): string {
    const number = (): number => Math.floor(this.random() * 100)
    return this.fill(length, () => `  const ${this.word()} = ${this.word()}.${this.word()}(${number()})\n`)
  }

  private fill(length: number, piece: () => string): string {
    let text = ''
    while (text.length < length) text += piece()
    return text
  }

  private random(): number {
    this.state = (this.state * 48_271) % 2_147_483_647
    return this.state / 2_147_483_647
  }
}
