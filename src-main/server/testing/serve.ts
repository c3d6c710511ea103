import { onTestFinished } from 'vitest'
import { createFixture, type Fixture, type FixtureOptions } from '../../service/testing/fixture'
import { TaskDriver } from '../../service/testing/task-driver'
import { scriptTask } from '../../service/testing/task-script'
import { tempFolder } from '../../testing/temp'
import { startServer } from '../server'

export const TOKEN = 'secret'
export const AUTHORISED = { Authorization: `Bearer ${TOKEN}` }

export function requester(url: string) {
  return (method: string, path: string, body?: object, headers = {}) =>
    fetch(url + path, { method, headers: { ...AUTHORISED, ...headers }, body: JSON.stringify(body) })
}

/** A Loom and its server, in this process. */
export async function serveFixture(fixture: Fixture) {
  const { service } = await TaskDriver.open(fixture, true)
  const { url, close } = await startServer(service, { port: 0, token: TOKEN, interfaceFolder: tempFolder() })
  onTestFinished(close)
  return { service, url, request: requester(url) }
}

export async function serve(script: Parameters<typeof scriptTask>[1] = {}, options: FixtureOptions = {}) {
  const fixture = await createFixture(options)
  return { ...fixture, fixture, sent: scriptTask(fixture.server, script), ...(await serveFixture(fixture)) }
}
