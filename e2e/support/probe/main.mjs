// Starts the built app with the probe in each of its threads.
import { pathToFileURL } from 'node:url'
import { app } from 'electron'
import probe from './thread.cjs'

Object.assign(globalThis, { surveyThreads: probe.surveyAll })
// Until the window is up, there is nothing to hold up.
if (process.env.PROBE_FOR === 'blocks')
  app.once('browser-window-created', () => setImmediate(probe.watchBlocks))
await import(pathToFileURL(String(process.env.PROBE_APP)).href)
