import { once } from 'node:events'
import { connect } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { Listener } from './listener'
import { listeningPorts } from './listening-ports'

test.runIf(process.platform === 'linux')('every port that listens is found, and no other', async () => {
  const ports: number[] = []
  for (let count = 0; count < 40; count++) {
    const listener = new Listener(() => undefined)
    onTestFinished(() => listener.close())
    ports.push(await listener.listen({ host: '127.0.0.1', port: 0 }))
  }
  const caller = connect(ports[0]!, '127.0.0.1')
  await once(caller, 'connect')
  const found = await listeningPorts('self')
  expect([...found.keys()]).toEqual(expect.arrayContaining(ports))
  expect(found.has(caller.localPort!)).toBe(false)
  caller.destroy()
})
