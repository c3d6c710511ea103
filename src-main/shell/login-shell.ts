import { spawn } from 'node:child_process'
import { homedir, userInfo } from 'node:os'
import { basename } from 'node:path'
import { signalProcess } from './process-tree'
import { startWatched } from './watchdog'

const FENCE = '__LOOM_ENVIRONMENT__'
const PRINT = `/usr/bin/printf ${FENCE}; /usr/bin/env -0; /usr/bin/printf ${FENCE}`
const MAX_OUTPUT_CHARS = 2_000_000

/** These keep Oh My Zsh from asking about an update or starting tmux. */
const QUIET_START = { DISABLE_AUTO_UPDATE: 'true', ZSH_TMUX_AUTOSTARTED: 'true', LOOM_READING_PROFILE: '1' }

/** They describe that one run of the shell, not the user's set-up. */
const PASSING = new Set(['_', 'PWD', 'OLDPWD', 'SHLVL', ...Object.keys(QUIET_START)])

/** The variables that the user's profile sets up. Rejects where the shell fails or takes too long. */
export function readLoginShell(env: NodeJS.ProcessEnv, limitMs: number): Promise<NodeJS.ProcessEnv> {
  return new Promise((resolve, reject) => {
    const shell = env.SHELL || userInfo().shell || '/bin/sh'
    // csh takes -l only by itself.
    const flags = basename(shell).endsWith('csh') ? ['-i', '-c'] : ['-i', '-l', '-c']
    const { child, mark, dismiss } = startWatched((marked) =>
      spawn(shell, [...flags, PRINT], {
        cwd: homedir(),
        env: { ...env, ...QUIET_START, ...marked },
        stdio: ['ignore', 'pipe', 'ignore'],
        detached: true,
      }),
    )
    const timer = setTimeout(() => {
      if (child.pid) signalProcess(-child.pid, 'SIGKILL')
      fail(new Error(`${shell} took over ${limitMs / 1000} s to start`))
    }, limitMs)
    const release = (): void => {
      clearTimeout(timer)
      dismiss()
      // An agent that the profile started may keep the pipe open for good.
      child.stdout.destroy()
      child.unref()
    }
    const fail = (error: Error): void => {
      release()
      reject(error)
    }

    let output = ''
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      output = (output + chunk).slice(-MAX_OUTPUT_CHARS)
      const [, listing, after] = output.split(FENCE)
      if (listing === undefined || after === undefined) return
      if (listing === '') return fail(new Error(`${shell} listed no variables`))
      release()
      resolve(parseListing(listing, mark))
    })
    child.on('error', fail)
    child.on('close', () => fail(new Error(`${shell} ended before it listed its variables`)))
  })
}

function parseListing(listing: string, mark: string): NodeJS.ProcessEnv {
  const pairs = listing.split('\0').flatMap((entry) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(entry) ?? []
    return name === undefined || name === mark || PASSING.has(name) ? [] : [[name, value] as const]
  })
  return Object.fromEntries(pairs)
}
