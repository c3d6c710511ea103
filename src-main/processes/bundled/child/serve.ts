import type { Answer, Call, Order, Require } from './protocol'
import type { wordingOf } from './results'
import type { sourcesOf } from './sources'
import type { watch } from './watch'

export interface Parts {
  need: Require
  load(url: string): Promise<{ default?: unknown }>
  sourcesOf: typeof sourcesOf
  wordingOf: typeof wordingOf
  watch: typeof watch
}

interface Exported {
  [key: string]: unknown
  default?: Exported
  parameters?: { toJSONSchema?(options: object): unknown }
  execute?(args: unknown, context: object): unknown
}

/** The child's program. It is sent as text, so it uses nothing outside itself. It takes one order, and is then ended. */
export function serve({ need, load, sourcesOf, wordingOf, watch }: Parts): void {
  const { pathToFileURL } = need('node:url')
  const send = process.send?.bind(process)
  const stop = new AbortController()
  // None of these is the tool's, nor for the programs that it starts.
  delete process.send
  delete process.env.ELECTRON_RUN_AS_NODE
  process.execArgv = []
  for (const name of ['require', 'module', 'exports', '__dirname', '__filename'])
    Reflect.deleteProperty(globalThis, name)

  function prepare({ file, packageDir, sucrase, undici, watch: limits }: Order): void {
    const site = { file, packageDir, sucrase, undici }
    // Node gives these hooks a thread, and the watch shares it, since each thread makes every call slower.
    const hooks = `import { createRequire } from 'node:module'
const need = createRequire(${JSON.stringify(process.execPath)});
(${watch.toString()})(need, ${JSON.stringify(limits)})
export const { resolve, load } = (${sourcesOf.toString()})(need, ${JSON.stringify(site)})`
    process.noDeprecation = true
    need('node:module').register(`data:text/javascript,${encodeURIComponent(hooks)}`)
    sourcesOf(need, site).teachRequire()
    if (Object.keys(process.env).some((name) => /^https?_proxy$/i.test(name))) fetchByProxy(undici)
  }

  /** Node's own fetch pays no heed to the variables. */
  function fetchByProxy(undici: string): void {
    const direct = fetch
    let isSet = false
    globalThis.fetch = (...given) => {
      if (!isSet) {
        const { setGlobalDispatcher, EnvHttpProxyAgent } = need(undici) as typeof import('undici')
        const listed = process.env.no_proxy ?? process.env.NO_PROXY ?? ''
        const noProxy = listed === '*' ? listed : `${listed},localhost,127.0.0.1,[::1]`
        setGlobalDispatcher(new EnvHttpProxyAgent({ noProxy }))
        isSet = true
      }
      return direct(...given)
    }
  }

  async function toolIn(file: string): Promise<Exported> {
    const exported = (await load(pathToFileURL(file).href)).default as Exported | undefined
    const tool = exported?.execute ? exported : exported?.default
    if (typeof tool?.execute === 'function') return tool
    throw new Error('Its default export must be an object with an execute function')
  }

  const claimsOf = ({ name, effects }: Exported): string => JSON.stringify([name, effects])

  function definitionOf(tool: Exported): Answer {
    const { name, description, effects, timeout_seconds } = tool
    const parameters = tool.parameters?.toJSONSchema?.({ io: 'input' }) ?? tool.parameters
    const text = JSON.stringify({ name, description, parameters, effects, timeout_seconds })
    return { ok: true, text, claims: claimsOf(tool) }
  }

  async function execute(tool: Exported, call: Call, packageDir: string): Promise<unknown> {
    const { claims, args, workspace } = call
    if (claimsOf(tool) !== claims)
      throw new Error('Its name or its effects have changed since it was loaded, so it did not run')
    stop.signal.throwIfAborted()
    const result = await tool.execute?.(args, { workspace, packageDir, signal: stop.signal })
    if (!stop.signal.aborted) await leftovers()
    return result
  }

  /** A tool may return while a stream still writes its file. Any other work that it leaves gets a second. */
  function leftovers(): Promise<void> {
    return new Promise<void>((resolve) => {
      const isWriting = (): boolean =>
        process.getActiveResourcesInfo().some((kind) => kind.startsWith('FSReq'))
      setInterval(() => isWriting() || resolve(), 1000).unref()
      process.once('beforeExit', () => resolve())
      process.channel?.unref()
    }).finally(() => process.channel?.ref())
  }

  async function carryOut(order: Order): Promise<void> {
    const { file, packageDir, call, maxChars } = order
    const wording = wordingOf(need, [pathToFileURL(packageDir).href, packageDir])
    const work = async (): Promise<Answer> => {
      prepare(order)
      if (call) process.chdir(call.workspace)
      const tool = await toolIn(file)
      const answer = call
        ? { ok: true, text: wording.result(await execute(tool, call, packageDir)) }
        : definitionOf(tool)
      if (answer.text.length <= maxChars) return answer
      const size = `${answer.text.length} characters, and the limit is ${maxChars}`
      throw new Error(call ? `Its result has ${size}. Ask it for less` : `Its definition has ${size}`)
    }
    const crash = new Promise<never>((_, reject) => process.on('uncaughtException', reject))
    const answer = await Promise.race([work(), crash]).catch((error: unknown): Answer => ({
      ok: false,
      text: wording.failure(error).slice(0, 4000),
    }))
    for (const stream of [process.stdout, process.stderr])
      if (stream.writableLength > 0) await new Promise((resolve) => stream.write('', resolve))
    send?.(answer)
  }

  process.on('message', (message: Order | 'stop') =>
    message === 'stop' ? stop.abort() : void carryOut(message),
  )
}
