/** A walk through earlier messages. Step 0 is the draft, and step 1 the latest message. */
export interface Recall {
  earlier: string[]
  step: number
  /** What was in the box when the walk left it. */
  draft: string
  /** What the user has made of earlier messages, by their own text. */
  edits: ReadonlyMap<string, string>
}

export interface Box {
  text: string
  recall: Recall | null
}

export function isRecalling({ recall }: Box): boolean {
  return recall !== null && recall.step > 0
}

/** Ready to walk through `earlier`. Edits from a walk before still hold. */
export function beforeWalk({ text, recall }: Box, earlier: string[]): Box {
  return { text, recall: { earlier, step: 0, draft: '', edits: recall?.edits ?? new Map() } }
}

/** One step back in time, or one forward. Undefined at either end. */
export function walk({ text, recall }: Box, by: 1 | -1): Box | undefined {
  if (!recall) return undefined
  const { earlier } = recall
  const step = recall.step + by
  if (step < 0 || step > earlier.length) return undefined
  const left = earlier[recall.step - 1]
  const edits = left === undefined ? recall.edits : new Map(recall.edits).set(left, text)
  const draft = left === undefined ? text : recall.draft
  const reached = earlier[step - 1]
  return {
    // An entry that was emptied would otherwise be out of reach.
    text: reached === undefined ? draft : edits.get(reached) || reached,
    recall: { earlier, step, draft, edits },
  }
}

/** Once its text is sent, the box holds the draft that an earlier message had displaced. */
export function afterSending({ recall }: Box): Box {
  if (!recall) return { text: '', recall }
  const sent = recall.earlier[recall.step - 1]
  const edits = new Map([...recall.edits].filter(([original]) => original !== sent))
  return { text: sent === undefined ? '' : recall.draft, recall: { earlier: [], step: 0, draft: '', edits } }
}

/** What a restart must bring back. An earlier message counts only once it is changed. */
export function unsentText({ text, recall }: Box): string {
  const shown = recall?.earlier[recall.step - 1]
  if (!recall || shown === undefined) return text
  return [recall.draft, text === shown ? '' : text].filter(Boolean).join('\n')
}
