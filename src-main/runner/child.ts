import type { ChatItem, ChatWrapper, Chunk, Library, Llama, Sequence } from './library'
import type { ChatRequest, News, Order, Outcome } from './protocol'

/** All that runs in the model's process. It travels there as text, so it may use nothing outside itself. */
export function serve(loading: Promise<Library>, cores: number): void {
  const ROOM_FOR_REPLY = 256
  // The library writes a few tokens itself, such as the end of a thought.
  const MARGIN = 32

  const wrappers = new Map<ChatRequest['thinking'], ChatWrapper>()
  let llama: Llama
  let sequence: Sequence
  let contextSize = 0
  let stopping = new AbortController()

  const tell = (news: News): void => void process.send?.(news)

  async function start(library: Library, gpu: boolean): Promise<void> {
    llama = await library.getLlama({
      gpu: gpu || process.platform === 'darwin' ? { type: 'auto', exclude: ['cuda'] } : false,
      build: 'never',
      skipDownload: true,
      progressLogs: false,
      logLevel: 'error',
    })
    // The library takes four threads at least, which crawl on fewer cores.
    llama.maxThreads = Math.max(1, Math.min(llama.cpuMathCores, cores))
  }

  async function load(modelPath: string, size: number): Promise<void> {
    contextSize = size
    const model = await llama.loadModel({ modelPath, gpuLayers: { fitContext: { contextSize } } })
    sequence = (await model.createContext({ contextSize })).getSequence()
  }

  /** The model's own template, or the library's code for it where that gives the same text. */
  function wrapperFor(library: Library, thinking: ChatRequest['thinking']): ChatWrapper {
    const customWrapperSettings = {
      off: {
        qwen: { thoughts: 'discourage' },
        gemma4: { reasoning: false },
        jinjaTemplate: { reasoning: false },
        harmony: { reasoningEffort: 'low' },
        seed: { thinkingBudget: 0 },
      },
      on: {},
      high: { harmony: { reasoningEffort: 'high' } },
    }[thinking ?? 'on']
    const wrapper =
      wrappers.get(thinking) ?? library.resolveChatWrapper(sequence.model, { customWrapperSettings })
    wrappers.set(thinking, wrapper)
    return wrapper
  }

  /** Reads what is new, in batches, since only between those can it stop. Returns how much was known. */
  async function read(tokens: number[], signal: AbortSignal): Promise<number> {
    await sequence.adaptStateToTokens(tokens.slice(0, -1), false)
    const known = sequence.nextTokenIndex
    const { batchSize } = sequence.context
    if (tokens.length - known > batchSize) tell({ type: 'activity', text: 'Reading the conversation…' })
    for (let at = known; at + batchSize + MARGIN < tokens.length; at += batchSize) {
      await sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(at, at + batchSize))
      signal.throwIfAborted()
    }
    return known
  }

  async function reply(library: Library, request: ChatRequest, signal: AbortSignal): Promise<Outcome> {
    const chatWrapper = wrapperFor(library, request.thinking)
    const chatHistory: ChatItem[] = [
      ...(request.system.trim() === '' ? [] : [{ type: 'system' as const, text: request.system }]),
      ...request.messages.map(({ role, text }): ChatItem =>
        role === 'user' ? { type: 'user', text } : { type: 'model', response: [text] },
      ),
      { type: 'model', response: [] },
    ]
    const tokens = chatWrapper
      .generateContextState({ chatHistory })
      .contextText.tokenize(sequence.model.tokenizer)
    const room = contextSize - tokens.length - MARGIN
    if (room < ROOM_FOR_REPLY) return { stop: 'overflow', input: tokens.length }

    tell({ type: 'read', input: tokens.length, cached: await read(tokens, signal) })
    const maxTokens = Math.min(room, request.maxTokens ?? room)
    const chat = new library.LlamaChat({ contextSequence: sequence, chatWrapper })
    try {
      const { metadata } = await chat.generateResponse(chatHistory, {
        signal,
        maxTokens,
        temperature: 0.6,
        topK: 20,
        topP: 0.95,
        // Code and paths repeat themselves by right.
        repeatPenalty: false,
        // Thinking leaves room for an answer.
        budgets: { thoughtTokens: request.thinking === 'off' ? 0 : Math.floor(maxTokens * 0.75) },
        contextShift: {
          // Asked only when the library is about to drop the start of the conversation.
          size(): never {
            throw new RangeError('overflow')
          },
        },
        onResponseChunk({ text, tokens, segmentType }: Chunk): void {
          tell({ type: segmentType === 'thought' ? 'thinking' : 'text', text, tokens: tokens.length })
        },
      })
      return { stop: metadata.stopReason === 'maxTokens' ? 'length' : 'end', input: tokens.length }
    } catch (error) {
      if (!(error instanceof RangeError && error.message === 'overflow')) throw error
      return { stop: 'overflow', input: tokens.length }
    } finally {
      chat.dispose()
    }
  }

  async function obey(order: Exclude<Order, { type: 'stop' }>): Promise<Outcome | undefined> {
    const { signal } = (stopping = new AbortController())
    const library = await loading
    if (order.type === 'reply') return reply(library, order, signal)
    await (order.type === 'start' ? start(library, order.gpu) : load(order.file, order.context))
    return undefined
  }

  process.title = 'loom-runner'
  // Loom is gone. A plain exit would wait for the model's threads.
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'))
  process.on('message', (order: Order) => {
    if (order.type === 'stop') return stopping.abort()
    obey(order).then(
      (outcome) => tell({ type: 'done', outcome }),
      (error: unknown) =>
        tell({ type: 'failed', message: error instanceof Error ? error.message : String(error) }),
    )
  })
}
