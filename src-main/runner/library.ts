/** The part of node-llama-cpp that Loom uses. Its own types are not here, as it is not a dependency. */
export interface Library {
  getLlama(options: object): Promise<Llama>
  resolveChatWrapper(model: LoadedModel, options: object): ChatWrapper
  LlamaChat: new (options: { contextSequence: Sequence; chatWrapper: ChatWrapper }) => Chat
}

export interface Llama {
  cpuMathCores: number
  maxThreads: number
  loadModel(options: object): Promise<LoadedModel>
}

export interface LoadedModel {
  tokenizer: unknown
  createContext(options: { contextSize: number }): Promise<{ getSequence(): Sequence }>
}

/** The tokens that the model has read. */
export interface Sequence {
  model: LoadedModel
  context: { batchSize: number }
  nextTokenIndex: number
  adaptStateToTokens(tokens: number[], allowShift: boolean): Promise<void>
  evaluateWithoutGeneratingNewTokens(tokens: number[]): Promise<void>
}

export type ChatItem = { type: 'system' | 'user'; text: string } | { type: 'model'; response: string[] }

export interface ChatWrapper {
  generateContextState(options: { chatHistory: ChatItem[] }): {
    contextText: { tokenize(tokenizer: unknown): number[] }
  }
}

export interface Chunk {
  text: string
  tokens: number[]
  segmentType?: 'thought' | 'comment'
}

export interface Chat {
  generateResponse(history: ChatItem[], options: object): Promise<{ metadata: { stopReason: string } }>
  dispose(): void
}
