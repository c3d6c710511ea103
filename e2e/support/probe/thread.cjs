// Runs first in each thread of the app's main process. It reports the thread's timers and its longest block.
const { createHook } = require('node:async_hooks')
const { openSync, readSync } = require('node:fs')
const { syncBuiltinESMExports } = require('node:module')
const { basename } = require('node:path')
const threads = require('node:worker_threads')

/** @typedef {import('./report').ThreadReport} ThreadReport */
/** @typedef {import('./report').Survey} Survey */
/** @typedef {NodeJS.Timeout & { _destroyed: boolean, _idleTimeout: number, _repeat: number | null }} Timer */

const TICK_MS = 4
const NAME = 'loom-probe-name'
const name = /** @type {string | undefined} */ (threads.getEnvironmentData(NAME)) ?? 'main'
const channel = new threads.BroadcastChannel('loom-probe')
/** @type {Set<number>} */
const children = new Set()
/** @type {Map<Timer, string>} */
const timers = new Map()
/** @type {Map<number, ThreadReport>} */
const reports = new Map()
let longest = { ms: 0, ownMs: 0 }
let round = 0

threads.Worker = class extends threads.Worker {
  /**
   * @param {string} file
   * @param {import('node:worker_threads').WorkerOptions} [options]
   */
  constructor(file, options) {
    threads.setEnvironmentData(NAME, options?.eval ? 'inline' : basename(file, '.js'))
    super(file, { ...options, execArgv: ['--require', __filename] })
    const id = this.threadId
    children.add(id)
    this.once('exit', () => children.delete(id))
  }
}
syncBuiltinESMExports()

/** @returns {void} */
function watchTimers() {
  createHook({
    init(_id, type, _trigger, timer) {
      if (type !== 'Timeout') return
      const callers = new Error('Set').stack?.split('\n').slice(2) ?? []
      timers.set(/** @type {Timer} */ (timer), callers.filter((line) => !line.includes('node:')).join('\n'))
    },
  }).enable()
}

/**
 * Linux tells how long a thread has stood in line for a core, which is no doing of its own.
 * @returns {() => number}
 */
function waitedForCore() {
  if (process.platform !== 'linux') return () => 0
  const [file, bytes] = [openSync('/proc/thread-self/schedstat', 'r'), Buffer.alloc(96)]
  return () => Number(bytes.toString('latin1', 0, readSync(file, bytes, 0, 96, 0)).split(' ')[1]) / 1e6
}

/** @returns {void} */
function watchBlocks() {
  const waited = waitedForCore()
  let last = { at: performance.now(), waited: waited() }
  setInterval(() => {
    const now = { at: performance.now(), waited: waited() }
    const ms = now.at - last.at
    const ownMs = ms - (now.waited - last.waited)
    longest = { ms: Math.max(longest.ms, ms), ownMs: Math.max(longest.ownMs, ownMs) }
    last = now
  }, TICK_MS).unref()
}

/**
 * @param {Survey} survey
 * @returns {ThreadReport}
 */
function answer({ round: asked, hurry }) {
  const pending = [...timers].filter(([timer]) => !timer._destroyed)
  const described = pending.map(([timer, where]) => `${timer._idleTimeout} ms\n${where}`)
  for (const [timer] of pending)
    if (hurry && timer._repeat === null) Object.assign(timer, { _idleTimeout: 1 }).refresh()
  const report = {
    id: threads.threadId,
    round: asked,
    name,
    children: [...children],
    timers: described,
    longest,
  }
  longest = { ms: 0, ownMs: 0 }
  return report
}

/**
 * @param {number} id
 * @returns {(ThreadReport | undefined)[]}
 */
function family(id) {
  const report = reports.get(id)
  return [report, ...(report?.children.flatMap(family) ?? [])]
}

/**
 * A thread that is starting or ending does not answer, and is undefined.
 * @param {boolean} hurry Makes each timer that fires once do so now.
 * @returns {Promise<(ThreadReport | undefined)[]>}
 */
async function surveyAll(hurry) {
  const survey = { round: ++round, hurry }
  reports.clear()
  reports.set(threads.threadId, answer(survey))
  channel.postMessage(survey)
  for (let tries = 0; tries < 100 && family(0).includes(undefined); tries++)
    await new Promise((resolve) => timers.delete(/** @type {Timer} */ (setTimeout(resolve, 20))))
  return family(0)
}

channel.onmessage = (event) => {
  const { data } = /** @type {{ data: Survey | ThreadReport }} */ (event)
  if (!threads.isMainThread && 'hurry' in data) channel.postMessage(answer(data))
  if (threads.isMainThread && 'id' in data && data.round === round) reports.set(data.id, data)
}
channel.unref()

if (process.env.PROBE_FOR === 'timers') watchTimers()
else if (name === 'engine-worker') watchBlocks()
module.exports = { surveyAll, watchBlocks }
