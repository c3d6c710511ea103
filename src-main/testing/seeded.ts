const { LOOM_TEST_SEED, LOOM_TEST_RUNS, LOOM_TEST_LONG } = process.env

/** Set by `npm run test:faults`. */
export const IS_LONG = Boolean(LOOM_TEST_LONG)

/** fast-check's options for a test with a quick form, which CI runs, and a long one. */
export function seeded(quick: number, long: number): { seed: number; numRuns: number } {
  return { seed: Number(LOOM_TEST_SEED ?? 1), numRuns: Number(LOOM_TEST_RUNS ?? (IS_LONG ? long : quick)) }
}
