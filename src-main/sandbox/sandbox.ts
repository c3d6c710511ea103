/** The system's sandbox for commands. One engine has one. */
export class Sandbox {
  /** Why commands cannot be sandboxed here, and the way to get that. Undefined where they can. */
  async problem(): Promise<string | undefined> {
    return 'Loom has no sandbox for commands.'
  }

  async close(): Promise<void> {}
}
