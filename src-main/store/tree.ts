/** The messages of a branch that no branch before it holds, oldest first. */
export interface Limb {
  head: number
  own: number[]
}

/** The shape of a session: each message has a parent, and the head marks the current branch. */
export class MessageTree {
  /** The branches that were left, the latest first. One that adds only notices does not count. */
  readonly others: Limb[] = []
  private readonly parents: ReadonlyMap<number, number | null>
  private readonly heads = new Map<number, number | null>()

  constructor(
    parents: ReadonlyMap<number, number | null>,
    head: number | null,
    isNotice: (seq: number) => boolean,
  ) {
    this.parents = parents
    for (const seq of this.chain(head)) this.heads.set(seq, null)

    const inner = new Set(parents.values())
    const leaves = [...parents.keys()]
      .filter((seq) => !inner.has(seq) && seq !== head)
      .map((leaf) => ({ leaf, spoken: this.chain(leaf).findLast((seq) => !isNotice(seq)) }))
      .sort((a, b) => (b.spoken ?? 0) - (a.spoken ?? 0) || b.leaf - a.leaf)
    for (const { leaf, spoken } of leaves) {
      const own = this.chain(leaf).filter((seq) => !this.heads.has(seq))
      if (spoken !== undefined && own.includes(spoken)) this.others.push({ head: leaf, own })
      for (const seq of own) this.heads.set(seq, leaf)
    }
  }

  /** From the first message to this one. */
  chain(last: number | null): number[] {
    const seqs: number[] = []
    for (let seq = last; seq !== null; seq = this.parents.get(seq) ?? null) seqs.push(seq)
    return seqs.reverse()
  }

  /** The head of a branch that holds the message. Null for the current branch. */
  branchOf(seq: number): number | null {
    return this.heads.get(seq) ?? null
  }
}
