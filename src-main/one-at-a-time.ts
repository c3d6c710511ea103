const lastInLine = new Map<string, Promise<unknown>>()

/** Runs the jobs that share a key in order, each after the one before has ended. */
export async function oneAtATime<Result>(key: string, job: () => Promise<Result>): Promise<Result> {
  // The failure of the job before belongs to its own caller.
  const result = (lastInLine.get(key) ?? Promise.resolve()).then(job, job)
  lastInLine.set(key, result)
  try {
    return await result
  } finally {
    if (lastInLine.get(key) === result) lastInLine.delete(key)
  }
}
