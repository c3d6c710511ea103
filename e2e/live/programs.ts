import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Failure } from '../../scripts/lib/report.mjs'
import { isOnPath, runOrFail } from '../../scripts/lib/run.mjs'
import { freePort } from '../support/site'

const LLAMA_CPP =
  'Install llama.cpp, as with "brew install llama.cpp" or "conda install -c conda-forge llama.cpp"'
const SOURCES = {
  // In one conda environment with llama.cpp, Ollama loads that one's ggml and crashes.
  ollama: 'Install it from https://ollama.com/download, or from conda-forge into an environment of its own',
  'llama-server': LLAMA_CPP,
  'llama-quantize': LLAMA_CPP,
}
type Program = keyof typeof SOURCES

/** Low, but not 0, so that a second attempt can differ from the first. */
const TEMPERATURE = '0.2'

export interface Server {
  url: string
  stop(): Promise<void>
}

export function requireProgram(program: Program): void {
  if (isOnPath(program) || isOnPath(`${program}.exe`)) return
  throw new Failure(`${program} is not on PATH. ${SOURCES[program]}.`)
}

async function start(program: Program, args: string[], env: object, readyAt: string): Promise<Server> {
  requireProgram(program)
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] })
  let log = ''
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => (log = (log + text).slice(-4000)))
  const exited = once(child, 'exit')
  const end = (): void => void child.kill()
  process.once('exit', end)
  async function stop(): Promise<void> {
    process.off('exit', end)
    end()
    await exited
  }

  const isReady = () =>
    fetch(readyAt).then(
      ({ ok }) => ok,
      () => false,
    )
  const deadline = Date.now() + 5 * 60_000
  while (!(await isReady())) {
    if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
      await stop()
      throw new Failure(`${program} did not start:\n${log}`)
    }
    await sleep(100)
  }
  return { url: new URL(readyAt).origin, stop }
}

export async function startLlamaServer(gguf: string, context: number, ...more: string[]): Promise<Server> {
  const port = await freePort()
  const args = `--host 127.0.0.1 --port ${port} --ctx-size ${context} --parallel 1 --temp ${TEMPERATURE} --jinja`
  return start(
    'llama-server',
    ['--model', gguf, ...args.split(' '), ...more],
    {},
    `http://127.0.0.1:${port}/health`,
  )
}

/** Keeps its models and its key in `folder`, apart from the user's own Ollama. */
export async function startOllama(folder: string) {
  const host = `127.0.0.1:${await freePort()}`
  const env = {
    OLLAMA_HOST: host,
    OLLAMA_MODELS: join(folder, 'models'),
    OLLAMA_NO_CLOUD: '1',
    HOME: folder,
    USERPROFILE: folder,
  }
  const ollama = (...args: string[]) =>
    runOrFail(`"ollama ${args[0]}" failed.`, ['ollama', ...args], { env, capture: true })
  return {
    ...(await start('ollama', ['serve'], env, `http://${host}/api/version`)),
    /** Imports a GGUF file or a folder of safetensors, and gives the path of Ollama's GGUF. */
    async create(name: string, from: string, ...lines: string[]): Promise<string> {
      const modelfile = join(folder, 'Modelfile')
      writeFileSync(
        modelfile,
        [`FROM "${from}"`, `PARAMETER temperature ${TEMPERATURE}`, ...lines].join('\n'),
      )
      await ollama('create', name, '--file', modelfile)
      return /^FROM (.+)$/m.exec(await ollama('show', name, '--modelfile'))![1]!
    },
  }
}
