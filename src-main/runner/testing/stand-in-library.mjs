// Stands in for node-llama-cpp. A character is a token. FILE.script holds the replies, and FILE.log what happened.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'

/** @typedef {{ type: string, text?: string, response?: string[] }} Item */
/** @typedef {{ thinking?: string, text?: string, ending?: 'crash' | 'hang' | 'shift', loadError?: string }} Step */

let file = ''
/** @type {number[]} */
let known = []

/** @param {object} entry */
const log = (entry) => appendFileSync(`${file}.log`, `${JSON.stringify({ pid: process.pid, ...entry })}\n`)
/** @returns {Step[]} */
const script = () => JSON.parse(readFileSync(`${file}.script`, 'utf8'))
/** @param {string} text */
const tokenize = (text) => Array.from(text, (character) => character.charCodeAt(0))
/** @param {Item[]} items */
const render = (items) =>
  items.map(({ type, text, response }) => `<${type}>${text ?? response?.join('')}`).join('')

const model = {
  /** @param {{ contextSize: number }} options */
  async createContext({ contextSize }) {
    log({ loaded: contextSize, cwd: process.cwd(), variables: Object.keys(process.env) })
    return { getSequence: () => sequence }
  },
}

const sequence = {
  model,
  context: { batchSize: 512 },
  get nextTokenIndex() {
    return known.length
  },
  /** @param {number[]} tokens */
  async adaptStateToTokens(tokens) {
    const differs = known.findIndex((token, index) => token !== tokens[index])
    if (differs >= 0) known.length = differs
  },
  /** @param {number[]} tokens */
  async evaluateWithoutGeneratingNewTokens(tokens) {
    known.push(...tokens)
  },
}

/** @param {{ build: string, gpu: unknown }} options */
export async function getLlama({ build, gpu }) {
  // Its graphics driver is broken.
  if (gpu && process.platform !== 'darwin') process.exit(3)
  if (build !== 'never') throw new Error('It would be built from source')
  if (process.env.STAND_IN_FAULT) throw new Error(process.env.STAND_IN_FAULT)
  return {
    cpuMathCores: 2,
    /** @param {{ modelPath: string }} options */
    async loadModel({ modelPath }) {
      file = modelPath
      const { loadError } = script()[0] ?? {}
      if (loadError) throw new Error(loadError)
      return model
    },
  }
}

/** @type {(model: unknown, options: { customWrapperSettings: object }) => object} */
export const resolveChatWrapper = (_model, { customWrapperSettings }) => ({
  customWrapperSettings,
  /** @param {{ chatHistory: Item[] }} options */
  generateContextState: ({ chatHistory }) => ({
    contextText: { tokenize: () => tokenize(render(chatHistory)) },
  }),
})

export class LlamaChat {
  /** @param {{ chatWrapper: { customWrapperSettings: object } }} options */
  constructor({ chatWrapper }) {
    this.settings = chatWrapper.customWrapperSettings
  }

  /**
   * @param {Item[]} history
   * @param {{ signal: AbortSignal, maxTokens: number, contextShift: { size(): number }, onResponseChunk(chunk: object): void }} options
   */
  async generateResponse(history, { signal, maxTokens, contextShift, onResponseChunk }) {
    log({ history, settings: this.settings })
    const [{ thinking = '', text = '', ending } = {}, ...rest] = script()
    writeFileSync(`${file}.script`, JSON.stringify(rest))
    const said = text.slice(0, maxTokens)
    onResponseChunk({ text: thinking, tokens: tokenize(thinking), segmentType: 'thought' })
    for (const character of said) onResponseChunk({ text: character, tokens: [0] })
    known = tokenize(render(history) + said)
    if (ending === 'crash') process.kill(process.pid, 'SIGTERM')
    if (ending === 'hang') await sleep(60_000, undefined, { signal })
    if (ending === 'shift') contextShift.size()
    return { metadata: { stopReason: said === text ? 'eogToken' : 'maxTokens' } }
  }

  dispose() {}
}
