/**
 * V8's flags for a process that a test starts. It ends before optimised code would pay, and the threads that make
 * that code take the cores from the other tests. The benchmarks run without these.
 */
export const SHORT_LIVED = ['--no-opt', '--liftoff-only', '--single-threaded-gc']
