const lastInLine = new Map<string, Promise<unknown>>()

/** Runs the edits of one file in order, so that none is based on content that another is replacing. */
export async function oneAtATime<Result>(path: string, edit: () => Promise<Result>): Promise<Result> {
  // The failure of the edit before belongs to its own caller.
  const turn = (lastInLine.get(path) ?? Promise.resolve()).then(edit, edit)
  lastInLine.set(path, turn)
  try {
    return await turn
  } finally {
    if (lastInLine.get(path) === turn) lastInLine.delete(path)
  }
}
