import { delimiter } from 'node:path'
import { messageOf } from '../errors'
import { readLoginShell } from './login-shell'

const LOGIN_LIMIT_MS = 10_000
const SYSTEM_FOLDER = /^(\/usr(\/local)?)?\/(s?bin|games)$/
const NPM_FOLDER = /[\\/](node_modules[\\/]\.bin|node-gyp-bin)$/

const MODEL_KEYS =
  /^((ANTHROPIC|OPENAI|AZURE_OPENAI|OPENROUTER|GEMINI|GOOGLE|GOOGLE_GENERATIVE_AI|GROQ|MISTRAL|DEEPSEEK|XAI|TOGETHER|FIREWORKS|CEREBRAS|COHERE|PERPLEXITY|MOONSHOT|DASHSCOPE|OLLAMA)_API_KEY|ANTHROPIC_AUTH_TOKEN|OPENAI_ADMIN_KEY|AWS_BEARER_TOKEN_BEDROCK|LOOM_TOKEN)$/i

/** What Electron, `npm start` and Loom's own terminal set for Loom. Download settings are the user's, and stay. */
const LOOMS_OWN =
  /^(ELECTRON_(?!MIRROR|CUSTOM_|GET_|BUILDER_|CACHE|SKIP_).*|LOOM_APPIMAGE|CHROME_DESKTOP|CHROME_CRASHPAD_.*|ORIGINAL_XDG_CURRENT_DESKTOP|npm_(package_.*|lifecycle_.*|command|execpath|node_execpath|config_(local_)?prefix)|INIT_CWD|COLUMNS|LINES|COLORTERM|TERM_PROGRAM.*|TMUX|TMUX_PANE|STY|GPG_TTY)$/

/** CI is left unset: it changes what installs, builds and snapshot tests do. */
const UNATTENDED = {
  TERM: 'dumb',
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  GH_PAGER: 'cat',
  MANPAGER: 'cat',
  AWS_PAGER: '',
  SYSTEMD_PAGER: '',
  // Git goes on with the message that it prepared, and stops where it has none.
  GIT_EDITOR: 'true',
  EDITOR: 'false',
  VISUAL: 'false',
  GIT_TERMINAL_PROMPT: '0',
  DEBIAN_FRONTEND: 'noninteractive',
}

export interface UserEnvironment {
  env: NodeJS.ProcessEnv
  /** Why the login shell's variables are missing from it. */
  problem?: string
}

let resolved: Promise<UserEnvironment> | undefined

export function userEnvironment(): Promise<UserEnvironment> {
  resolved ??= resolveEnvironment(process.env, LOGIN_LIMIT_MS)
  return resolved
}

/** The environment that the user would have in a terminal, keys included. Never rejects. */
export async function loginEnvironment(): Promise<NodeJS.ProcessEnv> {
  return (await userEnvironment()).env
}

export async function resolveEnvironment(
  inherited: NodeJS.ProcessEnv,
  limitMs: number,
): Promise<UserEnvironment> {
  if (process.platform === 'win32' || startedFromTerminal(inherited)) return { env: inherited }
  try {
    const login = await readLoginShell(inherited, limitMs)
    return { env: { ...inherited, ...login, PATH: mergePaths(inherited.PATH, login.PATH) } }
  } catch (error) {
    return { env: inherited, problem: messageOf(error) }
  }
}

/** A Linux desktop may pass on the TERM of the console that it was started from. */
function startedFromTerminal({ TERM, DISPLAY, WAYLAND_DISPLAY }: NodeJS.ProcessEnv): boolean {
  if (TERM === 'linux' || TERM === 'dumb') return !DISPLAY && !WAYLAND_DISPLAY
  return Boolean(TERM)
}

/** A folder that a launching script added on purpose stays ahead of the profile's. */
function mergePaths(inheritedPath = '', loginPath = ''): string {
  const [inherited, login] = [inheritedPath.split(delimiter), loginPath.split(delimiter)]
  const added = inherited.filter((folder) => !SYSTEM_FOLDER.test(folder) && !login.includes(folder))
  return [...new Set([...added, ...login, ...inherited])].filter(Boolean).join(delimiter)
}

/** What a command sees: no model keys, nothing of Loom's own, and no pager or editor to wait for. */
export function commandEnvironment(env: NodeJS.ProcessEnv, secrets: readonly string[]): NodeJS.ProcessEnv {
  return { ...withoutLoom(env, secrets), ...UNATTENDED }
}

/** Without the keys that Loom was given, and the variables that were set for Loom alone. */
export function withoutLoom(env: NodeJS.ProcessEnv, secrets: readonly string[]): NodeJS.ProcessEnv {
  const fold = (name: string): string => (process.platform === 'win32' ? name.toUpperCase() : name)
  const hidden = new Set(secrets.map(fold))
  const kept = Object.entries(env)
    .filter(([name]) => !hidden.has(fold(name)) && !MODEL_KEYS.test(name) && !LOOMS_OWN.test(name))
    .map(
      ([name, value = '']) =>
        [name, fold(name) === 'PATH' && env.npm_lifecycle_event ? withoutNpm(value) : value] as const,
    )
  const desktop = env.ORIGINAL_XDG_CURRENT_DESKTOP
  return { ...Object.fromEntries(kept), ...(desktop && { XDG_CURRENT_DESKTOP: desktop }) }
}

/** Otherwise Loom's own tsc or vitest would run in the user's project. */
function withoutNpm(path: string): string {
  const folders = path.split(delimiter)
  const lastOfNpm = folders.findLastIndex((folder) => folder.endsWith('node-gyp-bin'))
  return folders.filter((folder, index) => index > lastOfNpm || !NPM_FOLDER.test(folder)).join(delimiter)
}

/** Loom's own variables, and those that only the login shell has. */
export async function wholeEnvironment(): Promise<NodeJS.ProcessEnv> {
  return { ...(await loginEnvironment()), ...process.env }
}
