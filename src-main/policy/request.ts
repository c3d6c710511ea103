export type Effect = 'reads' | 'writes' | 'runs' | 'network'

/** A call, as policy sees it. */
export interface Request {
  tool: string
  effects: readonly Effect[]
  /** Real, absolute paths. */
  paths: readonly string[]
  /** The absolute paths as the model named them. A rule against a link's name holds wherever it leads. */
  spellings?: readonly string[]
  command?: string
}
