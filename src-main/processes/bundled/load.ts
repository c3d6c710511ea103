import type { Tool } from '../../tools/tool'

export interface Package {
  /** The process's name. */
  name: string
  folder: string
  /** Runs before any of its code does, and throws where that may no longer be. */
  confirm?(): Promise<void>
}

export interface LoadedTools {
  tools: Tool[]
  /** `name` is the tool's where that is known, else the file's without its ending. `reason` is whole sentences. */
  unavailable: { name: string; reason: string }[]
}

/** Asks the tools for their definitions, in a child process. One that is at fault is listed as unavailable. */
export async function loadTools(_owner: Package, _signal: AbortSignal): Promise<LoadedTools> {
  return { tools: [], unavailable: [] }
}
