import { spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import { constants } from 'node:os'
import { basename, delimiter, dirname, join } from 'node:path'
import { root } from './paths.mjs'
import { Failure } from './report.mjs'

/**
 * @typedef {[program: string, ...args: string[]]} Command
 * @typedef {{ cwd?: string, env?: NodeJS.ProcessEnv, capture?: boolean }} Options
 * @typedef {{ code: number, signal: NodeJS.Signals | null, output: string }} Exit
 */

/** @type {NodeJS.Signals[]} */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP']

const PARENT = process.ppid

/**
 * Runs a program to its end. A signal to stop is passed on, and ends this script once the program is gone.
 * @param {Command} command
 * @param {Options} [options]
 * @returns {Promise<Exit>}
 */
export function run([program, ...args], { cwd = root, env, capture = false } = {}) {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: capture ? ['ignore', 'pipe', 'pipe'] : 'inherit',
  })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text) => (output += String(text)))
  }

  let stopping = false
  /** @type {(signal: NodeJS.Signals) => void} */
  const forward = (signal) => {
    stopping = true
    // A terminal sends Ctrl+C to the child itself, and a second one would cut its clean exit short.
    if (signal !== 'SIGINT' || !process.stdin.isTTY) child.kill(signal)
  }
  for (const signal of STOP_SIGNALS) process.on(signal, forward)
  // npm signals only the shell between it and this script, and Debian's dies without passing it on.
  const orphanCheck = setInterval(() => {
    if (process.env.npm_lifecycle_event && process.ppid !== PARENT && !stopping) forward('SIGTERM')
  }, 250).unref()

  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(new Failure(`Could not run ${program}: ${error.message}`)))
    child.on('close', (status, signal) => {
      clearInterval(orphanCheck)
      for (const name of STOP_SIGNALS) process.off(name, forward)
      const code = signal ? 128 + constants.signals[signal] : (status ?? 1)
      if (stopping) process.exit(code)
      resolve({ code, signal, output })
    })
  })
}

/**
 * Runs a program that has to succeed. Captured output is shown if it does not.
 * @param {string} failureMessage
 * @param {Command} command
 * @param {Options} [options]
 * @returns {Promise<string>}
 */
export async function runOrFail(failureMessage, command, options) {
  const { code, output } = await run(command, options)
  if (code === 0) return output
  process.stderr.write(output)
  throw new Failure(failureMessage)
}

/**
 * npm is run through its script where possible: on Windows, the command itself needs a shell.
 * @param {...string} args
 * @returns {Command}
 */
export function npm(...args) {
  const script = [
    process.env.npm_execpath,
    join(dirname(process.execPath), 'node_modules/npm/bin/npm-cli.js'),
  ].find((path) => path && basename(path) === 'npm-cli.js' && existsSync(path))
  return script ? [process.execPath, script, ...args] : ['npm', ...args]
}

/**
 * @param {string} program
 * @returns {boolean}
 */
export function isOnPath(program) {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)))
}
